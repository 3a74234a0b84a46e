import type { Size } from '../geometry.ts';
import { luminanceAt } from '../luminance.ts';
import type { Raster } from '../sharp.ts';

/** One byte of brightness a pixel. */
export interface Grey extends Size {
  readonly levels: Uint8Array;
}

export function greyOf({ pixels, width, height }: Raster): Grey {
  const levels = new Uint8Array(width * height);
  for (let at = 0; at < levels.length; at++) levels[at] = luminanceAt(pixels, at * 3);
  return { levels, width, height };
}
