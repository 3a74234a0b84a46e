import { around, type Region } from '../geometry.ts';
import type { Mask } from './mask.ts';
import { gapBetween } from './regions.ts';

/** Pixels this close belong to one thing, as the letters of a word do. */
const NEAR_PX = 8;

/** Pixels of a mask that lie together. */
export interface Cluster {
  readonly mask: Mask;
  readonly region: Region;
  /** The bounds of its pixels in each tile. */
  readonly pieces: readonly Region[];
}

export function clustersOf(mask: Mask): Cluster[] {
  const waiting = new Map<number, Region>();
  for (const tile of mask.usedTiles()) {
    const piece = mask.boundsIn(mask.tileRegion(tile));
    if (piece) waiting.set(tile, piece);
  }
  const clusters: Cluster[] = [];
  for (const first of waiting) {
    const reached = [first];
    let region = first[1];
    waiting.delete(first[0]);
    for (const [tile, piece] of reached)
      for (const near of mask.neighboursOf(tile)) {
        const neighbour = waiting.get(near);
        if (!neighbour || gapBetween(piece, neighbour) > NEAR_PX) continue;
        waiting.delete(near);
        reached.push([near, neighbour]);
        region = around([region, neighbour]);
      }
    clusters.push({ mask, region, pieces: reached.map(([, piece]) => piece) });
  }
  return clusters;
}

/** Fewer pixels than this, beside some other change, are no thing of their own. */
export const SPECK_PX = 4;

/** How many of a cluster's pixels pass a test. It may stop counting at `limit`. */
export function countIn({ mask, pieces }: Cluster, limit: number, counts: (at: number) => boolean): number {
  let count = 0;
  for (const piece of pieces)
    if (count < limit)
      mask.forEachIn(piece, (at) => {
        if (counts(at)) count++;
      });
  return count;
}

export const isSpeck = (cluster: Cluster): boolean => countIn(cluster, SPECK_PX, () => true) < SPECK_PX;
