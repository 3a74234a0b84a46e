import type { Glyph, Lettering } from './glyphs.ts';
import { ascending, densest, median, quantile } from './statistics.ts';

/** What the shapes of one phrase say of its font. */
export interface Reading {
  /** The font size, in pixels. */
  readonly size: number;
  readonly letters: number;
  /** The share of the letters that stand on one baseline. */
  readonly alignment: number;
  /** `mixed` shows two heights, which few things but text do. `level` may be capitals, digits, or letters like "a" alone. */
  readonly kind: 'mixed' | 'level' | 'ideographs';
  /** The height of the lower letters, or of all where there is one height. */
  readonly low: number;
  /** A typical letter's width over its height. */
  readonly aspect: number;
}

/**
 * Heights as shares of the font size. Common fonts have ascenders of 0.68–0.76, capitals of 0.65–0.73 and an x-height of
 * 0.45–0.55. These lie near the top of each range, so that an error keeps more pixels rather than fewer.
 */
const EM = { ascender: 0.745, capital: 0.725, x: 0.545, ideograph: 0.93 };

/** Ascenders over the x-height. A "t" stays below this range. */
const TALL_RATIO = { least: 1.24, most: 1.66 };

/** Fonts vary less in their ascenders than in their x-height. */
const ASCENDER_WEIGHT = 0.7;

/** Hinting rounds the heights of small text up, by this many pixels on average. */
const HINTING_PX = 0.2;

/** Chinese, Japanese and Korean are above this; see `Lettering.intricacy`. */
const IDEOGRAPH_INTRICACY = 0.07;

/** Up to about six degrees either way, level first. */
const SLOPES = [0, 0.015, -0.015, 0.03, -0.03, 0.05, -0.05, 0.075, -0.075, 0.1, -0.1];

/** Punctuation is lower than this share of the phrase's letters. */
const LEAST_LETTER = 0.45;

const heightOf = (glyph: Glyph): number => glyph.bottom - glyph.top;

/** The heights of the letters that stand on the line which most of them share. */
function standingHeights(letters: readonly Glyph[], tolerance: number): number[] {
  let best = { count: 0, slope: 0, base: 0 };
  for (const slope of SLOPES) {
    const feet = densest(
      ascending(letters.map((glyph) => glyph.bottom - slope * glyph.centre)),
      () => tolerance,
    );
    if (feet.length > best.count + (slope === 0 ? 0 : 1))
      best = { count: feet.length, slope, base: quantile(feet, 0.5) };
    if (best.count >= 0.8 * letters.length) break;
  }
  const baseAt = (glyph: Glyph) => best.base + best.slope * glyph.centre;
  return letters
    .filter((glyph) => Math.abs(glyph.bottom - baseAt(glyph)) <= tolerance)
    .map((glyph) => baseAt(glyph) - glyph.top);
}

function levelsOf(heights: readonly number[]): { low: number; tall?: number } {
  const common = quantile(
    densest(ascending(heights), (height) => Math.max(0.6, 0.08 * height)),
    0.5,
  );
  const inRatio = (tall: number, low: number) =>
    tall >= TALL_RATIO.least * low && tall <= TALL_RATIO.most * low;
  const taller = heights.filter((height) => inRatio(height, common));
  const lower = heights.filter((height) => inRatio(common, height));
  if (taller.length > 0 && taller.length >= lower.length) return { low: common, tall: median(taller) };
  return lower.length > 0 ? { low: median(lower), tall: common } : { low: common };
}

/** Nothing, where the shapes are not those of letters. */
export function readingOf({ glyphs, intricacy }: Lettering): Reading | undefined {
  if (glyphs.length < 2) return undefined;
  const typical = quantile(ascending(glyphs.map(heightOf)), 0.8);
  const letters = glyphs.filter((glyph) => heightOf(glyph) >= LEAST_LETTER * typical);
  const aspect = median(letters.map((glyph) => glyph.width / heightOf(glyph)));

  if (intricacy >= IDEOGRAPH_INTRICACY) {
    const alignment = standingHeights(letters, Math.max(1, 0.14 * typical)).length / letters.length;
    return {
      size: typical / EM.ideograph,
      letters: letters.length,
      alignment,
      kind: 'ideographs',
      low: typical,
      aspect,
    };
  }
  const heights = standingHeights(letters, Math.max(0.6, 0.06 * typical));
  if (heights.length < 2) return undefined;
  const { low, tall } = levelsOf(heights);
  const shape = { letters: letters.length, alignment: heights.length / letters.length, low, aspect };
  if (tall === undefined) return { ...shape, kind: 'level', size: (low - HINTING_PX) / EM.capital };
  const size =
    (ASCENDER_WEIGHT * (tall - HINTING_PX)) / EM.ascender +
    ((1 - ASCENDER_WEIGHT) * (low - HINTING_PX)) / EM.x;
  return { ...shape, kind: 'mixed', size };
}
