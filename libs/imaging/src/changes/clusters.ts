import { padded, type Region } from '../geometry.ts';
import type { Mask } from './mask.ts';
import type { Pair } from './pair.ts';
import { bottomOf, Bounds, gapBetween, rightOf, spread } from './regions.ts';
import { isFlatIn } from './scan.ts';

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
    const bounds = new Bounds();
    waiting.delete(first[0]);
    for (const [tile, piece] of reached)
      for (const near of mask.neighboursOf(tile)) {
        const neighbour = waiting.get(near);
        if (!neighbour || gapBetween(piece, neighbour) > NEAR_PX) continue;
        waiting.delete(near);
        reached.push([near, neighbour]);
      }
    const pieces = reached.map(([, piece]) => piece);
    for (const piece of pieces) {
      bounds.add(piece.left, piece.top);
      bounds.add(rightOf(piece) - 1, bottomOf(piece) - 1);
    }
    clusters.push({ mask, region: bounds.region!, pieces });
  }
  return clusters;
}

/** Enough of a cluster's tiles to judge it by. */
const SAMPLED_PIECES = 120;

export const sampleOf = (cluster: Cluster): Cluster => ({
  ...cluster,
  pieces: spread(cluster.pieces, SAMPLED_PIECES),
});

/** A cluster without the tiles that are of one colour in both images, and so have no edge to tell of. */
export function detailOf(pair: Pair, cluster: Cluster): Cluster {
  const isFlat = (region: Region) =>
    isFlatIn(pair.after, region, pair) && isFlatIn(pair.before, region, pair);
  return { ...cluster, pieces: cluster.pieces.filter((piece) => !isFlat(padded(piece, 1, pair))) };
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
