import type { Region } from '@imagegate/gateway';
import * as z from 'zod';

export const optionalNumber = z.number().optional();

export const regionShape = {
  left: optionalNumber,
  top: optionalNumber,
  width: optionalNumber,
  height: optionalNumber,
};

export function regionOf({ left, top, width, height }: Partial<Region>): Region | undefined {
  if ([left, top, width, height].every((side) => side === undefined)) return undefined;
  if (width === undefined || height === undefined)
    throw new Error(
      'A region needs left, top, width and height, in pixels of the original. Leave all four out for the whole image.',
    );
  return { left: left ?? 0, top: top ?? 0, width, height };
}
