import { DIGIT_ASPECT, type Reading } from './font-size.ts';

/** Text smaller than the small text may make up this share of the letters: footnote marks, and misreadings. */
const IGNORED_SHARE = 0.02;

/** Readings of one font size scatter by this much. */
const SCATTER = 1.09;

/** Fewer letters than this are a logo or an accident. */
const LEAST_LETTERS = 3;

/** A row of arrows or bullets repeats one shape, where an axis or a calendar has at least this many. */
const LEAST_DIGITS = 4;

/** Words with neither ascender nor descender make up less than this of any text. */
const LOWERCASE_SHARE = 0.3;

/** No interface sets text smaller than this. */
const LEAST_DISTINCT_SIZE = 8;

/** Wider shapes than these are several letters in one. Bold lowercase is as wide as it is high. */
const JOINED_ASPECT = { mixed: 1.16, ideographs: 1.1, level: 0.97, lone: 0.97 };

/** Arabic, Devanagari and blurred scans have fewer distinct letters than this. */
const DISTINCT_SHARE = 0.5;

/** Two or three shapes in a row are often not letters. */
const weightOf = ({ letters }: Reading): number => Math.max(0.5, letters - 1.5);

const totalOf = (readings: readonly Reading[]): number =>
  readings.reduce((total, reading) => total + weightOf(reading), 0);

function sizeAt(sorted: readonly Reading[], weight: number): number {
  let seen = 0;
  return (sorted.find((reading) => (seen += weightOf(reading)) >= weight) ?? sorted.at(-1)!).size;
}

/** "user" has one height as "USER" has, but is larger text. Such words are rare among others of their x-height. */
function withoutLowercase(readings: readonly Reading[]): readonly Reading[] {
  const doubtful = (reading: Reading) => reading.kind === 'level' && reading.aspect > DIGIT_ASPECT.most;
  const weightsByHeight = (some: readonly Reading[]) => {
    const weights = new Map<number, number>();
    for (const reading of some)
      for (const height of [Math.floor(reading.low), Math.floor(reading.low) + 1])
        weights.set(height, (weights.get(height) ?? 0) + weightOf(reading));
    return (reading: Reading) => weights.get(Math.round(reading.low)) ?? 0;
  };
  const mixed = weightsByHeight(readings.filter(({ kind }) => kind === 'mixed'));
  const level = weightsByHeight(readings.filter(doubtful));
  return readings.filter(
    (reading) => !doubtful(reading) || level(reading) > LOWERCASE_SHARE * mixed(reading),
  );
}

/** A lone shape counts only among several different ones of its height. */
function withoutSymbols(readings: readonly Reading[]): readonly Reading[] {
  const shapes = new Map<number, Set<number>>();
  for (const { kind, low, crossings } of readings)
    if (kind === 'lone')
      shapes.set(
        Math.round(low),
        (shapes.get(Math.round(low)) ?? new Set<number>()).add(Math.round(crossings * 8)),
      );
  return readings.filter(
    ({ kind, low }) => kind !== 'lone' || shapes.get(Math.round(low))!.size >= LEAST_DIGITS,
  );
}

/** Shapes that run together are a minimap or a thumbnail beside real text, unless they are much of what there is. */
function withoutSmudges(readings: readonly Reading[]): readonly Reading[] {
  const distinct = readings.filter(
    ({ aspect, kind, size }) => size >= LEAST_DISTINCT_SIZE && aspect <= JOINED_ASPECT[kind],
  );
  return totalOf(distinct) >= DISTINCT_SHARE * totalOf(readings) ? distinct : readings;
}

/** The font size of the smallest text that there is a fair amount of. Nothing, where there is no text. */
export function smallTextSize(readings: readonly Reading[]): number | undefined {
  const sorted = withoutLowercase(withoutSmudges(withoutSymbols(readings))).toSorted(
    (a, b) => a.size - b.size,
  );
  const total = totalOf(sorted);
  if (total < LEAST_LETTERS) return undefined;
  const low = sizeAt(sorted, IGNORED_SHARE * total);
  const alike = sorted.filter(({ size }) => size >= low / Math.sqrt(SCATTER) && size <= low * SCATTER);
  // The low reading is too low if it is scatter, and the middle one too high if two sizes lie this close.
  return (low + sizeAt(alike, totalOf(alike) / 2)) / 2;
}
