import type { Layout, Selection } from '@imagegate/imaging';
import { countTokens, type Region, type Size } from '@imagegate/imaging/light';
import { GatewayError } from '../gateway-error.ts';
import type { Analysis } from './analysis.ts';

/** Tiles fit the standard tier, so that their numbers don't depend on the model. */
const TILE = { width: 1456, height: 840 };

/** A line of 3× text cut by one tile's edge is whole in the next. */
const TILE_OVERLAP = 56;

export const tokensOf = (layouts: readonly Size[]): number =>
  layouts.reduce((total, layout) => total + countTokens(layout), 0);

/** Whether a selection gains nothing over the original's own pixels. */
export const isWholeOriginal = ({ facts }: Analysis, { pictures: [only, ...others] }: Selection): boolean =>
  others.length === 0 &&
  only?.parts.length === 1 &&
  only.width === facts.width &&
  only.height === facts.height;

/** What a conversation gets. With `single`, one picture at most. */
export const select = ({ plan }: Analysis, single = false): Selection =>
  (single && plan.single) || plan.selection;

function spans(start: number, length: number, most: number): { start: number; length: number }[] {
  const count = Math.max(1, Math.ceil((length - TILE_OVERLAP) / (most - TILE_OVERLAP)));
  const each = Math.ceil((length + (count - 1) * TILE_OVERLAP) / count);
  return Array.from({ length: count }, (_, index) => ({
    start: start + (count === 1 ? 0 : Math.round((index * (length - each)) / (count - 1))),
    length: each,
  }));
}

/** Covers a region at full detail, row by row. */
export const tilesOf = (region: Region): Layout[] =>
  spans(region.top, region.height, TILE.height).flatMap((row) =>
    spans(region.left, region.width, TILE.width).map((column) => {
      const size = { width: column.length, height: row.length };
      return { ...size, source: { left: column.start, top: row.start, ...size } };
    }),
  );

/** The closer looks that go by number: a large image's slices, or any other's tiles. */
export const partsOf = ({ plan }: Analysis): readonly Layout[] =>
  plan.slices.length > 1 ? plan.slices : tilesOf(plan.content);

export function numbered(layouts: readonly Layout[], number: number, noun: string): Layout {
  const layout = layouts[number - 1];
  if (layout) return layout;
  const range = layouts.length === 1 ? `only ${noun} 1` : `${noun}s 1 to ${layouts.length}`;
  throw new GatewayError('bad-part', `There is no ${noun} ${number}: this image has ${range}.`);
}

/** The part of `region` that lies inside the image, in whole pixels. */
export function clip(region: Region, size: Size): Region {
  const [left, top] = [Math.max(0, Math.floor(region.left)), Math.max(0, Math.floor(region.top))];
  const width = Math.min(size.width, Math.ceil(region.left + region.width)) - left;
  const height = Math.min(size.height, Math.ceil(region.top + region.height)) - top;
  if (width > 0 && height > 0) return { left, top, width, height };
  throw new GatewayError(
    'bad-region',
    `That region holds none of the image. Give left, top, width and height in pixels of the ${size.width}x${size.height} original.`,
  );
}
