import { difference, distance, dot, type Channels } from './colour.ts';
import type { Ray } from './sides.ts';

/** The steepest step of a tight shadow, such as `0 1px 2px` at 20% black on a 1x screen. */
const SHADOW_STEP = 20;

const sizeOf = (step: Channels): number => Math.max(...step.map(Math.abs));

const stepTo = (ray: Ray, offset: number): Channels => difference(ray(offset - 1), ray(offset));

/** Whether the step is one of three or more in one direction, and not their last: a shadow or a gradient. */
function isInFade(ray: Ray, offset: number): boolean {
  const step = stepTo(ray, offset);
  const goesOn = (by: number) => {
    const other = stepTo(ray, offset + by);
    return dot(step, other) > 0 && 4 * sizeOf(other) >= sizeOf(step);
  };
  return sizeOf(step) <= SHADOW_STEP && goesOn(1) && (goesOn(-1) || goesOn(2));
}

/** Whether something new starts at `offset`: a step of at least `least` levels that the steps before it don't lead up to. */
export function isEdge(ray: Ray, offset: number, least: number): boolean {
  if (distance(ray(offset - 1), ray(offset)) < least) return false;
  const [before, step] = [stepTo(ray, offset - 1), stepTo(ray, offset)];
  const isAbrupt = dot(before, step) <= 0 || sizeOf(step) >= 2 * sizeOf(before) + 2;
  return isAbrupt && !isInFade(ray, offset);
}

/** The first edge from `from` up to, but without, `to`. */
export function findEdge(ray: Ray, from: number, to: number, least: number): number | undefined {
  for (let offset = from, last = ray(from - 1); offset < to; offset++) {
    const colour = ray(offset);
    if (colour !== last && isEdge(ray, offset, least)) return offset;
    last = colour;
  }
  return undefined;
}

/** Whether a shadow starts just outside a box, so that its first step is no edge. */
export const startsInShadow = (ray: Ray): boolean =>
  sizeOf(stepTo(ray, 1)) <= SHADOW_STEP && dot(stepTo(ray, 1), stepTo(ray, 2)) >= 0;
