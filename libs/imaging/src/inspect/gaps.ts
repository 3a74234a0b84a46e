import { wholeOf, type Region } from '../geometry.ts';
import type { Raster } from '../sharp.ts';
import { findEdge, startsInShadow } from './find-edge.ts';
import type { Noise } from './noise.ts';
import { insets, lanesOf, rayOf, spread, type Ray, type Side } from './sides.ts';

/** Lanes that make one median, which shows a faint edge that noise hides in each. */
const BUNDLE = 15;

/** The distance from a side to the nearest thing that faces any part of it, or to the image's edge. Shadows don't count. */
export function gapBeside(image: Raster, box: Region, side: Side, noise: Noise): number {
  const lanes = lanesOf(box, side);
  const nearer = (gap: number, ray: Ray, least: number) =>
    findEdge(ray, startsInShadow(ray) ? 2 : 1, gap, least) ?? gap;
  const toClearEdge = lanes.reduce(
    (gap, lane) => nearer(gap, rayOf(image, box, side, [lane]), noise.clearEdge),
    insets(wholeOf(image), box)[side],
  );
  return nearer(toClearEdge, rayOf(image, box, side, spread(lanes, BUNDLE)), noise.faintEdge);
}
