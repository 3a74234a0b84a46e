import type { Box } from './blobs.ts';
import type { Grey } from './grey.ts';
import type { Ink } from './ink.ts';

/** About one letter. Its top and bottom are in fractions of a pixel. */
export interface Glyph {
  readonly centre: number;
  readonly width: number;
  readonly top: number;
  readonly bottom: number;
}

export interface Lettering {
  readonly glyphs: readonly Glyph[];
  /** How many stretches of ink there are with clear columns between them. */
  readonly marks: number;
  /** How many strokes a column with ink crosses, on average. */
  readonly crossings: number;
  /** The share of those columns that cross four or more: next to none in Latin script. */
  readonly intricacy: number;
  /** The share of the glyphs with no clear row through their middle, as there is between two lines of tiny text. */
  readonly unbroken: number;
  /** The mean thickness of a stroke, in pixels. */
  readonly stroke: number;
}

/** A little under half, since thin strokes of small text never reach the full colour. */
const INK_COVERAGE = 0.4;

/** Letters that run together are cut into pieces of this many heights of the phrase. */
const LETTER_WIDTH = 0.7;

/** The first and last rows with ink, how much ink lies at each of those ends, and the most in any pixel. */
interface Column {
  readonly first: number;
  readonly last: number;
  readonly head: number;
  readonly foot: number;
  readonly peak: number;
}

/** Ends are measured against the letter's own ink, since one line of code has several colours. */
function glyphOf(columns: readonly (Column | undefined)[], from: number, to: number): Glyph {
  let [top, bottom, peak] = [Infinity, -Infinity, 0];
  for (let x = from; x < to; x++) peak = Math.max(peak, columns[x]!.peak);
  for (let x = from; x < to; x++) {
    const { first, last, head, foot } = columns[x]!;
    top = Math.min(top, first + 1 - head / peak);
    bottom = Math.max(bottom, last + foot / peak);
  }
  return { centre: (from + to) / 2, width: to - from, top, bottom };
}

/** Reads the shapes inside the rim of `box`, column by column. */
export function letteringOf({ levels, width }: Grey, box: Box, { paper, contrast }: Ink): Lettering {
  const height = box.bottom - box.top;
  const coverage = (at: number) => Math.min(1, Math.max(0, (levels[at]! - paper) / contrast));
  const sign = Math.sign(contrast);
  const threshold = sign * (paper + contrast * INK_COVERAGE);
  const columns: (Column | undefined)[] = [];
  let [inked, strokes, intricate, area, sides] = [0, 0, 0, 0, 0];
  for (let x = box.left + 1; x < box.right - 1; x++) {
    const origin = box.top * width + x;
    let first = -1;
    let last = -1;
    let crossed = 0;
    let peak = 0;
    for (let y = 1, at = origin + width; y < height - 1; y++, at += width) {
      if (sign * levels[at]! < threshold) continue;
      if (first < 0) first = y;
      if (last !== y - 1) crossed++;
      if (sign * levels[at - 1]! < threshold) sides++;
      peak = Math.max(peak, coverage(at));
      last = y;
      area++;
    }
    if (first < 0) {
      columns.push(undefined);
      continue;
    }
    const [upper, lower] = [origin + first * width, origin + last * width];
    const head = coverage(upper) + coverage(upper - width);
    columns.push({ first, last, head, foot: coverage(lower) + coverage(lower + width), peak });
    inked++;
    strokes += crossed;
    if (crossed >= 4) intricate++;
  }

  const rowHasInk = (y: number, from: number, to: number) => {
    const start = (box.top + y) * width + box.left + 1;
    for (let at = start + from; at < start + to; at++) if (sign * levels[at]! >= threshold) return true;
    return false;
  };
  const isUnbroken = ({ centre, width: across, top, bottom }: Glyph) => {
    for (let y = Math.round(top + 0.35 * (bottom - top)); y < top + 0.75 * (bottom - top); y++)
      if (!rowHasInk(y, centre - across / 2, centre + across / 2)) return false;
    return true;
  };

  const glyphs: Glyph[] = [];
  let marks = 0;
  for (let x = 0, start = 0; x <= columns.length; x++) {
    if (columns[x]) continue;
    const length = x - start;
    const pieces = length && Math.max(1, Math.floor(length / (LETTER_WIDTH * height)));
    const cut = (piece: number) => start + Math.round((piece * length) / pieces);
    for (let piece = 0; piece < pieces; piece++) glyphs.push(glyphOf(columns, cut(piece), cut(piece + 1)));
    if (length > 0) marks++;
    start = x + 1;
  }
  return {
    glyphs,
    marks,
    unbroken: glyphs.filter(isUnbroken).length / glyphs.length,
    crossings: strokes / inked,
    intricacy: intricate / inked,
    stroke: area / (strokes + sides),
  };
}
