import type { Bitmap } from '@imagegate/imaging';
import { loadImaging } from '../original.ts';

const GRID = 16;

/** In levels of 255. Resizing and JPEG move a cell's mean by about one. */
const TOLERANCE = 4;

/** The mean green of each cell of a grid, sorted: Claude Code's copy of a photo may lie on its side. */
function tones({ pixels, width, height }: Bitmap): number[] {
  const sums = new Float64Array(GRID * GRID);
  const counts = new Float64Array(GRID * GRID);
  const edge = (index: number, length: number) => Math.round((index * length) / GRID);
  for (let y = 0; y < height; y++)
    for (let column = 0; column < GRID; column++) {
      const [from, to] = [edge(column, width), edge(column + 1, width)];
      const cell = Math.floor(((y + 0.5) * GRID) / height) * GRID + column;
      let sum = 0;
      for (let x = from; x < to; x++) sum += pixels[(y * width + x) * 3 + 1] ?? 0;
      sums[cell] = (sums[cell] ?? 0) + sum;
      counts[cell] = (counts[cell] ?? 0) + to - from;
    }
  return [...sums.map((sum, cell) => sum / (counts[cell] || 1)).sort()];
}

/** Whether `copy` could be a resized `original`. A dragged file may be overwritten before its prompt is sent. */
export async function isCopyOf(copy: Uint8Array, original: Uint8Array): Promise<boolean> {
  if (Buffer.compare(copy, original) === 0) return true;
  const { openImage } = await loadImaging();
  const pictures = await Promise.all([openImage(copy), openImage(original)]);
  const [small = [], large = []] = pictures.map(tones);
  return small.every((tone, index) => Math.abs(tone - (large[index] ?? 0)) <= TOLERANCE);
}
