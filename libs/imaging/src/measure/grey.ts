import type { Size } from '../geometry.ts';
import { luminanceAt } from '../luminance.ts';
import type { Raster } from '../sharp.ts';

/** One byte of brightness a pixel. */
export interface Grey extends Size {
  readonly levels: Uint8Array;
  /** The same bytes, for comparing four at once. */
  readonly fours: DataView;
}

/** Most of a screen repeats the pixel before it, which is checked four pixels at a time. */
function convertRow(pixels: Uint8Array, levels: Uint8Array, start: number, end: number): void {
  const colours = new DataView(pixels.buffer, pixels.byteOffset, pixels.length);
  for (let at = start; at < end;) {
    const level = luminanceAt(pixels, at * 3);
    levels[at++] = level;
    const first = at;
    for (
      let from = at * 3;
      at + 4 <= end &&
      colours.getInt32(from, true) === colours.getInt32(from - 3, true) &&
      colours.getInt32(from + 4, true) === colours.getInt32(from + 1, true) &&
      colours.getInt32(from + 8, true) === colours.getInt32(from + 5, true);
      from += 12
    )
      at += 4;
    if (at > first) levels.fill(level, first, at);
  }
}

export function greyOf({ pixels, width, height }: Raster): Grey {
  const levels = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) convertRow(pixels, levels, row * width, (row + 1) * width);
  return { levels, fours: new DataView(levels.buffer), width, height };
}
