import { around, type Region, type Size } from '../geometry.ts';
import type { Raster } from '../sharp.ts';

export interface Difference {
  readonly identical: boolean;
  /** Between them they hold every changed pixel, top to bottom. */
  readonly regions: readonly Region[];
  readonly changedPixels: number;
}

/** Changes in the same or neighbouring cells, such as the letters of a word, are one region. */
const CELL = 32;

/** A longer list tells no more than fewer, larger regions do. */
const MAX_REGIONS = 12;

/** The bounds of the changed pixels in each cell, by the cell's row and column. */
type Cells = Map<number, Region>;

/** More than the cells in any row. */
const ROW = 2 ** 16;

function add(cells: Cells, key: number, region: Region): void {
  const known = cells.get(key);
  cells.set(key, known ? around([known, region]) : region);
}

function changedCells(before: Raster, after: Raster): { cells: Cells; count: number } {
  const [width, height] = [Math.min(before.width, after.width), Math.min(before.height, after.height)];
  const rowOf = (raster: Raster, y: number) =>
    raster.pixels.subarray(y * raster.width * 3, (y * raster.width + width) * 3);
  const cells: Cells = new Map();
  let count = 0;
  for (let top = 0; top < height; top++) {
    const [a, b] = [rowOf(before, top), rowOf(after, top)];
    if (Buffer.compare(a, b) === 0) continue;
    for (let start = 0; start < width; start += CELL) {
      let [left, right] = [-1, -1];
      for (let x = start, at = x * 3; x < Math.min(start + CELL, width); x++, at += 3) {
        if (a[at] === b[at] && a[at + 1] === b[at + 1] && a[at + 2] === b[at + 2]) continue;
        if (left < 0) left = x;
        right = x;
        count++;
      }
      if (left >= 0)
        add(cells, Math.floor(top / CELL) * ROW + start / CELL, {
          left,
          top,
          width: right + 1 - left,
          height: 1,
        });
    }
  }
  return { cells, count };
}

function joinNeighbours(cells: Cells): Region[] {
  const left = new Map(cells);
  const regions: Region[] = [];
  for (const [first, bounds] of left) {
    let region = bounds;
    const reached = [first];
    left.delete(first);
    for (const key of reached)
      for (const step of [-ROW - 1, -ROW, -ROW + 1, -1, 1, ROW - 1, ROW, ROW + 1]) {
        const neighbour = left.get(key + step);
        if (!neighbour) continue;
        region = around([region, neighbour]);
        left.delete(key + step);
        reached.push(key + step);
      }
    regions.push(region);
  }
  return regions;
}

function regionsOf(cells: Cells): Region[] {
  const regions = joinNeighbours(cells);
  if (regions.length <= MAX_REGIONS) return regions;
  const coarser: Cells = new Map();
  for (const [key, region] of cells)
    add(coarser, Math.floor(key / ROW / 2) * ROW + Math.floor((key % ROW) / 2), region);
  return regionsOf(coarser);
}

/** What only one of two images of different sizes has, with their top left corners together. */
export function overhangs(a: Size, b: Size): Region[] {
  const [wider, taller] = [a.width > b.width ? a : b, a.height > b.height ? a : b];
  const [width, height] = [Math.min(a.width, b.width), Math.min(a.height, b.height)];
  return [
    { left: width, top: 0, width: wider.width - width, height: wider.height },
    { left: 0, top: height, width, height: taller.height - height },
  ].filter((region) => region.width > 0 && region.height > 0);
}

/** Exact: one level of one channel in one pixel is a change. */
export function diff(before: Raster, after: Raster): Difference {
  const { cells, count } = changedCells(before, after);
  const extra = overhangs(before, after);
  const regions = [...regionsOf(cells), ...extra].sort((a, b) => a.top - b.top || a.left - b.left);
  const changedPixels = extra.reduce((total, { width, height }) => total + width * height, count);
  return { identical: changedPixels === 0, regions, changedPixels };
}
