import type { Reading } from './font-size.ts';

/** Text smaller than the small text may make up this share of the letters: footnote marks, and misreadings. */
const IGNORED_SHARE = 0.02;

/** Readings of one font size scatter by this much. */
const SCATTER = 1.09;

/** Fewer letters than this are a logo or an accident. */
const LEAST_LETTERS = 5;

/** Digits are narrower than this; letters like "a" and "n" are wider. */
const DIGIT_ASPECT = 0.74;

/** "user" has one height as "2024" does, but is larger text than it seems. */
function isLowercase(reading: Reading, xHeights: readonly number[]): boolean {
  const isXHeight = (low: number) => Math.abs(low - reading.low) <= 0.06 * low;
  return reading.kind === 'level' && reading.aspect > DIGIT_ASPECT && xHeights.some(isXHeight);
}

/** Two or three shapes in a row are often not letters. */
const weightOf = ({ letters }: Reading): number => letters - 1.5;

const totalOf = (readings: readonly Reading[]): number =>
  readings.reduce((total, reading) => total + weightOf(reading), 0);

function sizeAt(sorted: readonly Reading[], weight: number): number {
  let seen = 0;
  return (sorted.find((reading) => (seen += weightOf(reading)) >= weight) ?? sorted.at(-1)!).size;
}

/** The font size of the smallest text that there is a fair amount of. Nothing, where there is no text. */
export function smallTextSize(readings: readonly Reading[]): number | undefined {
  const xHeights = [
    ...new Set(readings.filter(({ kind }) => kind === 'mixed').map(({ low }) => Math.round(low * 4) / 4)),
  ];
  const sorted = readings
    .filter((reading) => !isLowercase(reading, xHeights))
    .sort((a, b) => a.size - b.size);
  const total = totalOf(sorted);
  if (total < LEAST_LETTERS) return undefined;
  const low = sizeAt(sorted, IGNORED_SHARE * total);
  const alike = sorted.filter(({ size }) => size >= low / Math.sqrt(SCATTER) && size <= low * SCATTER);
  return sizeAt(alike, totalOf(alike) / 2);
}
