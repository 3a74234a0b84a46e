import { around, type Region } from '../geometry.ts';
import type { Raster } from '../sharp.ts';

/** Neighbouring pixels that differ between two thumbnails. */
export interface Patch extends Region {
  readonly pixelCount: number;
  /** The cells that it touches, numbered row by row. */
  readonly cells: readonly number[];
}

/** Changes in the same or neighbouring cells of this size, such as the letters of a line, are one patch. */
export const CELL = 6;

/** Fewer pixels are a speck of compression. */
const LEAST_PIXELS = 4;

type Bounds = [left: number, top: number, right: number, bottom: number, count: number];

const isOutside = (level: number, a: number, b: number, tolerance: number): boolean =>
  a < b ? level < a - tolerance || level > b + tolerance : level < b - tolerance || level > a + tolerance;

function changedCells({ pixels, width, height }: Raster, a: Uint8Array, b: Uint8Array, tolerance: number) {
  const columns = Math.ceil(width / CELL);
  const cells = new Map<number, Bounds>();
  const rows = Buffer.from(pixels.buffer, pixels.byteOffset, pixels.length);
  for (let y = 0, start = 0; y < height; y++, start += 3 * width) {
    const end = start + 3 * width;
    if (rows.compare(a, start, end, start, end) === 0) continue;
    for (let at = start; at < end; at++) {
      const step = pixels[at]! - a[at]!;
      if ((step <= tolerance && step >= -tolerance) || !isOutside(pixels[at]!, a[at]!, b[at]!, tolerance))
        continue;
      const x = Math.floor((at - start) / 3);
      const cell = Math.floor(y / CELL) * columns + Math.floor(x / CELL);
      const bounds = cells.get(cell);
      if (bounds) {
        bounds[0] = Math.min(bounds[0], x);
        bounds[2] = Math.max(bounds[2], x);
        bounds[3] = y;
        bounds[4]++;
      } else cells.set(cell, [x, y, x, y, 1]);
      at = start + 3 * x + 2;
    }
  }
  return cells;
}

const regionOf = ([left, top, right, bottom]: Bounds): Region => ({
  left,
  top,
  width: right + 1 - left,
  height: bottom + 1 - top,
});

/**
 * Where `image` differs from `before` by more than `tolerance` levels. With `after`, only where it isn't between the
 * two either, as a frame of a fade is.
 */
export function findPatches(image: Raster, before: Raster, tolerance: number, after = before): Patch[] {
  const columns = Math.ceil(image.width / CELL);
  const left = changedCells(image, before.pixels, after.pixels, tolerance);
  // One pixel alone in its cell is noise, and would join patches that are apart.
  for (const [cell, bounds] of left) if (bounds[4] < 2) left.delete(cell);
  const patches: Patch[] = [];
  for (const [first, firstBounds] of left) {
    const [cells, bounds] = [[first], [firstBounds]];
    left.delete(first);
    for (const cell of cells)
      for (let dx = cell % columns > 0 ? -1 : 0; dx <= ((cell + 1) % columns > 0 ? 1 : 0); dx++)
        for (let neighbour = cell + dx - columns; neighbour <= cell + dx + columns; neighbour += columns) {
          const found = left.get(neighbour);
          if (!found) continue;
          left.delete(neighbour);
          cells.push(neighbour);
          bounds.push(found);
        }
    const pixelCount = bounds.reduce((total, cell) => total + cell[4], 0);
    if (pixelCount >= LEAST_PIXELS) patches.push({ ...around(bounds.map(regionOf)), pixelCount, cells });
  }
  return patches;
}

export const pixelsIn = (patches: readonly Patch[]): number =>
  patches.reduce((total, patch) => total + patch.pixelCount, 0);

/** Copies the cells of `patches` from one thumbnail into another. */
export function copyPatches(from: Raster, to: Raster, patches: readonly Patch[]): void {
  const { width, height } = from;
  const columns = Math.ceil(width / CELL);
  for (const cell of patches.flatMap(({ cells }) => cells)) {
    const [left, top] = [(cell % columns) * CELL, Math.floor(cell / columns) * CELL];
    for (let y = top; y < Math.min(top + CELL, height); y++)
      for (let at = 3 * (y * width + left), end = at + 3 * Math.min(CELL, width - left); at < end; at++)
        to.pixels[at] = from.pixels[at]!;
  }
}
