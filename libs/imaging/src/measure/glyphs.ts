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
  /** The mean thickness of a stroke, in pixels. */
  readonly stroke: number;
}

/** A little under half, since thin strokes of small text never reach the full colour. */
const INK_COVERAGE = 0.4;

/** Letters that run together are cut into pieces of this many heights of the phrase. */
const LETTER_WIDTH = 0.7;

interface Column {
  readonly top: number;
  readonly bottom: number;
}

function glyphOf(columns: readonly (Column | undefined)[], from: number, to: number): Glyph {
  let [top, bottom] = [Infinity, -Infinity];
  for (let x = from; x < to; x++) {
    top = Math.min(top, columns[x]!.top);
    bottom = Math.max(bottom, columns[x]!.bottom);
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
    let [first, last, crossed] = [-1, -1, 0];
    for (let y = 1, at = origin + width; y < height - 1; y++, at += width) {
      if (sign * levels[at]! < threshold) continue;
      if (first < 0) first = y;
      if (last !== y - 1) crossed++;
      if (sign * levels[at - 1]! < threshold) sides++;
      last = y;
      area++;
    }
    if (first < 0) {
      columns.push(undefined);
      continue;
    }
    const [upper, lower] = [origin + first * width, origin + last * width];
    columns.push({
      top: first + 1 - coverage(upper) - coverage(upper - width),
      bottom: last + coverage(lower) + coverage(lower + width),
    });
    inked++;
    strokes += crossed;
    if (crossed >= 4) intricate++;
  }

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
    crossings: strokes / inked,
    intricacy: intricate / inked,
    stroke: area / (strokes + sides),
  };
}
