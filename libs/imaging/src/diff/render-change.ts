import { around, padded, type Region, type Size } from '../geometry.ts';
import { encode } from '../render/encode.ts';
import type { Rendered } from '../render/render.ts';
import { fromRaster, toRaster, type Raster } from '../sharp.ts';
import { countTokens, fittingScale, type ViewLimits } from '../tokens.ts';

/** Enough of the surroundings to tell where a change is. */
const SURROUNDINGS_PX = 64;

/** As much as two ordinary views. */
const MAX_TOKENS = 2000;

const DIVIDER_PX = 8;
const GREY = 128;

/** An outline stands this far off a change, so that it hides none of it. */
const OUTLINE = { colour: [255, 0, 255], offset: 3, thickness: 2 };

function outline({ pixels, ...size }: Raster, region: Region): void {
  const inner = padded(region, OUTLINE.offset, size);
  const outer = padded(inner, OUTLINE.thickness, size);
  for (let y = outer.top; y < outer.top + outer.height; y++)
    for (let x = outer.left; x < outer.left + outer.width; x++) {
      const inside =
        x >= inner.left && x < inner.left + inner.width && y >= inner.top && y < inner.top + inner.height;
      if (!inside) pixels.set(OUTLINE.colour, (y * size.width + x) * 3);
    }
}

function paste(onto: Raster, part: Raster, left: number, top: number): void {
  for (let y = 0; y < part.height; y++)
    onto.pixels.set(
      part.pixels.subarray(y * part.width * 3, (y + 1) * part.width * 3),
      ((top + y) * onto.width + left) * 3,
    );
}

const blank = ({ width, height }: Size): Raster => ({
  width,
  height,
  pixels: new Uint8Array(width * height * 3).fill(GREY),
});

/** One image's share of `source`, with the changes outlined. Grey where the image doesn't reach. */
async function panelOf(
  image: Raster,
  source: Region,
  regions: readonly Region[],
  scale: number,
): Promise<Raster> {
  const shrink = (length: number) => Math.max(1, Math.floor(length * scale));
  const panel = blank({ width: shrink(source.width), height: shrink(source.height) });
  const width = Math.min(source.width, image.width - source.left);
  const height = Math.min(source.height, image.height - source.top);
  if (width > 0 && height > 0) {
    const part = fromRaster(image).extract({ ...source, width, height });
    paste(panel, await toRaster(part.resize(shrink(width), shrink(height), { fit: 'fill' })), 0, 0);
  }
  for (const region of regions)
    outline(panel, {
      left: Math.floor((region.left - source.left) * scale),
      top: Math.floor((region.top - source.top) * scale),
      width: shrink(region.width),
      height: shrink(region.height),
    });
  return panel;
}

/** The changed part of both images in one picture: before on the left or on top, then after. */
export async function renderChange(
  before: Raster,
  after: Raster,
  regions: readonly Region[],
  limits: ViewLimits,
): Promise<Rendered> {
  const both = { width: Math.max(before.width, after.width), height: Math.max(before.height, after.height) };
  const source = padded(around(regions), SURROUNDINGS_PX, both);
  const stacked = source.width > source.height;
  const pair = ({ width, height }: Size, divider: number): Size =>
    stacked ? { width, height: 2 * height + divider } : { width: 2 * width + divider, height };
  const room = { edge: limits.edge - DIVIDER_PX, tokens: Math.min(MAX_TOKENS, limits.tokens * 0.9) };
  const scale = fittingScale(pair(source, 0), room);

  const [first, second] = await Promise.all([
    panelOf(before, source, regions, scale),
    panelOf(after, source, regions, scale),
  ]);
  const canvas = blank(pair(first, DIVIDER_PX));
  paste(canvas, first, 0, 0);
  paste(canvas, second, canvas.width - second.width, canvas.height - second.height);
  const { width, height } = canvas;
  return {
    ...(await encode(canvas, limits.bytes, scale < 1)),
    width,
    height,
    tokens: countTokens(canvas),
    source,
  };
}
