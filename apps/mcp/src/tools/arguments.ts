import type { Region } from '@imagegate/gateway';
import * as z from 'zod';

/** Refuses an argument that the tool doesn't have: ignored, it would give a plausible answer to another question. */
export const argumentsOf = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `Unknown argument ${issue.keys.map((key) => JSON.stringify(key)).join(', ')}. This tool takes ${Object.keys(shape).join(', ')}`
        : undefined,
  });

export const optionalNumber = (description: string) => z.number().optional().describe(description);

export const id = z.string().describe("The img_ id in the image's note");

export const frameShape = {
  frame: optionalNumber('Frame or page, from 1'),
  time: optionalNumber('Seconds into a recording'),
};

export const regionShape = {
  x: optionalNumber("Left edge, in the original's pixels"),
  y: optionalNumber('Top edge'),
  width: optionalNumber("In the original's pixels"),
  height: optionalNumber('Likewise'),
  left: optionalNumber('Same as x'),
  top: optionalNumber('Same as y'),
};

type RegionArguments = z.infer<z.ZodObject<typeof regionShape>>;

/** The point or the region's corner, under either pair of names. */
export function cornerOf({ x, y, left = x, top = y }: RegionArguments) {
  if ((x ?? left) !== left || (y ?? top) !== top)
    throw new Error('x is another name for left, and y for top. Give only one of each.');
  return { left, top };
}

export function regionOf(given: RegionArguments): Region | undefined {
  const { left, top, width, height } = { ...given, ...cornerOf(given) };
  if ([left, top, width, height].every((side) => side === undefined)) return undefined;
  if (width === undefined || height === undefined)
    throw new Error('A region needs left, top (or x, y), width and height, in pixels of the original.');
  return { left: left ?? 0, top: top ?? 0, width, height };
}
