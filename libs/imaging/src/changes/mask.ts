import type { Region, Size } from '../geometry.ts';
import type { Images } from './pair.ts';
import { Bounds, bottomOf, rightOf } from './regions.ts';

/** The side of a tile: about one letter, the least that can be recognised somewhere else. */
export const TILE = 16;

/** A set of an image's pixels, which knows the tiles that hold any. Tiles are numbered row by row. */
export class Mask {
  readonly pixels: Uint8Array;
  readonly tiles: Uint8Array;
  readonly columns: number;
  readonly width: number;
  readonly height: number;

  constructor({ width, height }: Size) {
    this.width = width;
    this.height = height;
    this.columns = Math.ceil(width / TILE);
    this.pixels = new Uint8Array(width * height);
    this.tiles = new Uint8Array(this.columns * Math.ceil(height / TILE));
  }

  add(x: number, y: number): void {
    this.pixels[y * this.width + x] = 1;
    this.tiles[((y / TILE) | 0) * this.columns + ((x / TILE) | 0)] = 1;
  }

  erase(region: Region): void {
    for (let y = region.top; y < bottomOf(region); y++)
      this.pixels.fill(0, y * this.width + region.left, y * this.width + rightOf(region));
    for (let row = Math.floor(region.top / TILE); row * TILE < bottomOf(region); row++)
      for (let column = Math.floor(region.left / TILE); column * TILE < rightOf(region); column++) {
        const tile = row * this.columns + column;
        if (this.tiles[tile] && !this.boundsIn(this.tileRegion(tile))) this.tiles[tile] = 0;
      }
  }

  tileRegion(tile: number): Region {
    const [left, top] = [(tile % this.columns) * TILE, Math.floor(tile / this.columns) * TILE];
    return { left, top, width: Math.min(TILE, this.width - left), height: Math.min(TILE, this.height - top) };
  }

  /** A tile and the eight around it. At the image's side, some are on the other side, or are none. */
  neighboursOf(tile: number): number[] {
    return [tile - this.columns, tile, tile + this.columns].flatMap((middle) => [
      middle - 1,
      middle,
      middle + 1,
    ]);
  }

  usedTiles(): number[] {
    const used = [];
    for (let tile = this.tiles.indexOf(1); tile >= 0; tile = this.tiles.indexOf(1, tile + 1)) used.push(tile);
    return used;
  }

  /** Visits its pixels within `region`, which must lie in the image. */
  forEachIn(region: Region, visit: (at: number, x: number, y: number) => void): void {
    const { pixels, width } = this;
    const right = rightOf(region);
    for (let y = region.top, bottom = bottomOf(region); y < bottom; y++)
      for (let x = region.left, at = y * width + x; x < right; x++, at++) if (pixels[at]) visit(at, x, y);
  }

  boundsIn(region: Region): Region | undefined {
    const bounds = new Bounds();
    this.forEachIn(region, (_, x, y) => bounds.add(x, y));
    return bounds.region;
  }
}

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Visits each pixel of `region` in the second image that is not exactly the first's, `offset` pixels earlier. */
export function forEachUnequal(
  { before, after, width }: Images,
  region: Region,
  offset: number,
  visit: (at: number, x: number, y: number) => void,
): void {
  const [old, now] = [viewOf(before), viewOf(after)];
  const right = rightOf(region);
  const back = offset * 3;
  const bytes = Buffer.from(after.buffer, after.byteOffset, after.length);
  for (let y = region.top, bottom = bottomOf(region); y < bottom; y++) {
    const [start, end] = [(y * width + region.left) * 3, (y * width + right) * 3];
    if (bytes.compare(before, start - back, end - back, start, end) === 0) continue;
    for (let x = region.left, i = start, j = start - back; x < right; x++, i += 3, j += 3) {
      // Most of a row is the same: pass over it four pixels at a time.
      while (
        x + 4 < right &&
        now.getInt32(i, true) === old.getInt32(j, true) &&
        now.getInt32(i + 4, true) === old.getInt32(j + 4, true) &&
        now.getInt32(i + 8, true) === old.getInt32(j + 8, true)
      ) {
        x += 4;
        i += 12;
        j += 12;
      }
      if (after[i] !== before[j] || after[i + 1] !== before[j + 1] || after[i + 2] !== before[j + 2])
        visit(y * width + x, x, y);
    }
  }
}

/** The largest step in brightness between neighbours in a region. */
export function contrastIn(pixels: Uint8Array, region: Region, { width }: Size): number {
  const row = width * 3;
  let most = 0;
  for (let y = region.top, bottom = bottomOf(region); y < bottom; y++) {
    const start = (y * width + region.left) * 3;
    const up = y > 0 ? row : 0;
    for (let i = start, end = i + region.width * 3, last = -1; i < end; i += 3) {
      const grey = pixels[i]! + 2 * pixels[i + 1]! + pixels[i + 2]!;
      const above = pixels[i - up]! + 2 * pixels[i - up + 1]! + pixels[i - up + 2]!;
      most = Math.max(most, Math.abs(grey - above), last < 0 ? 0 : Math.abs(grey - last));
      last = grey;
    }
  }
  return most >> 2;
}
