import sharp, { type Sharp } from 'sharp';
import type { Size } from './geometry.ts';

// The cache would keep whole images alive in the worker and the MCP server, which never repeat an operation.
sharp.cache(false);

export { sharp };

/** Three bytes a pixel, row by row. */
export interface Raster extends Size {
  readonly pixels: Uint8Array;
}

export const fromRaster = ({ pixels, width, height }: Raster): Sharp =>
  sharp(pixels, { raw: { width, height, channels: 3 }, limitInputPixels: false });

export async function toRaster(image: Sharp): Promise<Raster> {
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  return { pixels: data, width: info.width, height: info.height };
}
