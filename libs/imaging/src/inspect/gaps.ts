import { wholeOf, type Region } from '../geometry.ts';
import type { Raster } from '../sharp.ts';
import { findStep, isBlurredEdge, isEdge, isRinging, startsInShadow } from './find-edge.ts';
import type { Noise } from './noise.ts';
import { insets, lanesOf, rayOf, spread, type Ray, type Side } from './sides.ts';

/** Lanes that make one median, which shows a faint edge that noise hides in each. */
const BUNDLE = 15;

/** How far compression spreads an element's own edge, in pixels. */
const OWN_BLUR = 3;

/** The distance from a side to the nearest thing that faces any part of it, or to the image's edge. Shadows don't count. */
export function gapBeside(image: Raster, box: Region, side: Side, noise: Noise): number {
  const lanes = lanesOf(box, side);
  const nearer = (gap: number, ray: Ray, accepts: (offset: number) => boolean) =>
    findStep(ray, noise.rings ? OWN_BLUR : startsInShadow(ray) ? 2 : 1, gap, accepts) ?? gap;
  const toClearEdge = lanes.reduce((gap, lane) => {
    const ray = rayOf(image, box, side, [lane]);
    return nearer(gap, ray, (offset) => isEdge(ray, offset, noise.clearEdge) && !(noise.rings && isRinging(ray, offset)));
  }, insets(wholeOf(image), box)[side]);
  const median = rayOf(image, box, side, spread(lanes, BUNDLE));
  return nearer(toClearEdge, median, (offset) => (noise.rings ? isBlurredEdge : isEdge)(median, offset, noise.faintEdge));
}
