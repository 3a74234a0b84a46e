import { wholeOf, type Region } from '../geometry.ts';
import type { Raster } from '../sharp.ts';
import { distance } from './colour.ts';
import { isEdge } from './find-edge.ts';
import type { Noise } from './noise.ts';
import {
  eachSide,
  expanded,
  insets,
  lanesOf,
  pointBeside,
  rayOf,
  SIDES,
  spread,
  type Ray,
  type Side,
} from './sides.ts';
import type { Surface } from './surface.ts';

/** Enough for a steady median. */
const LANES = 31;

/** Of the strongest step nearby, the share that another must reach to be an edge and not its ringing. */
const RINGING_SHARE = 0.25;

/** No step of a gradient that changes visibly within a few pixels is this wide. */
const FLAT_DEPTH = 8;

/** An element without its border. */
export interface Fill {
  readonly box: Region;
  /** For each side, lanes in which the fill reaches it: not its rounded corners, nor what lies over it. */
  readonly lanes: Readonly<Record<Side, readonly number[]>>;
  /** How many sides end at an edge or at the image's own. One that doesn't is only where the flood stopped. */
  readonly closedSides: number;
}

function edgeWithin(ray: Ray, { reach, faintEdge }: Noise): number | undefined {
  const offsets = Array.from({ length: reach + 1 }, (_, offset) => offset);
  const stepAt = (offset: number) => distance(ray(offset - 1), ray(offset));
  const strongestFrom = (offset: number) => Math.max(...[1, 2, 3, 4, 5, 6].map((by) => stepAt(offset + by)));
  const isRinging = (offset: number) => reach > 2 && stepAt(offset) < RINGING_SHARE * strongestFrom(offset);
  return offsets.find((offset) => isEdge(ray, offset, faintEdge) && !isRinging(offset));
}

/** Whether a flat colour gives way to a shadow that happens to start at the same shade. */
const isEdgeOfShadow = (ray: Ray, { faintEdge }: Noise): boolean =>
  ray(-FLAT_DEPTH) === ray(0) && [2, 4, 6].some((offset) => distance(ray(0), ray(offset)) >= faintEdge);

/** Takes a surface out to its edges. */
export function fillOf(image: Raster, { box, holds }: Surface, noise: Noise): Fill {
  const room = insets(wholeOf(image), box);
  const lanes = eachSide((side) =>
    spread(
      lanesOf(box, side).filter((lane) => holds(pointBeside(box, side, lane, -1))),
      LANES,
    ),
  );
  const edges = eachSide((side) => {
    if (room[side] === 0) return 0;
    const ray = rayOf(image, box, side, lanes[side]);
    return edgeWithin(ray, noise) ?? (isEdgeOfShadow(ray, noise) ? 1 : undefined);
  });
  return {
    box: expanded(
      box,
      eachSide((side) => edges[side] ?? 1),
    ),
    lanes,
    closedSides: SIDES.filter((side) => edges[side] !== undefined).length,
  };
}
