import { flatShare } from '../flat-share.ts';
import { fromRaster, type Raster } from '../sharp.ts';

export interface Encoded {
  readonly bytes: Uint8Array;
  readonly mediaType: 'image/png' | 'image/jpeg';
}

/** A view is uploaded again with every request. Up to this size it is worth having every colour exact. */
const LOSSLESS_BYTES = 48_000;

/** Below this share of even colour, a view is a photograph, whose colour detail nobody sees. */
const PHOTO_FLAT_SHARE = 0.1;

/** A view gets the first quality at which it is no larger than this, or than the limit. Only noise gets past the third. */
const QUALITIES = [
  { quality: 86, bytes: 95_000 },
  { quality: 75, bytes: 150_000 },
  ...[60, 40, 20, 8, 1].map((quality) => ({ quality, bytes: Infinity })),
];

/** mozjpeg's table tuned for structure, and its deringing, both of which favour sharp edges at no cost in time. */
const JPEG_TUNING = { quantisationTable: 2, overshootDeringing: true };

async function jpegOf(raster: Raster, maxBytes: number): Promise<Buffer> {
  const isPhoto = flatShare(raster) < PHOTO_FLAT_SHARE;
  const chromaSubsampling = isPhoto ? '4:2:0' : '4:4:4';
  for (const { quality, bytes } of QUALITIES.slice(isPhoto ? 1 : 0)) {
    const jpeg = await fromRaster(raster)
      .jpeg({ ...JPEG_TUNING, quality, chromaSubsampling })
      .toBuffer();
    if (jpeg.length <= Math.min(bytes, maxBytes)) return jpeg;
  }
  throw new Error(`a ${raster.width}x${raster.height} view can't be made smaller than ${maxBytes} bytes`);
}

/** Lossless where that is small. Otherwise JPEG, with colour at full resolution unless it is a photograph. No metadata. */
export async function encode(raster: Raster, maxBytes: number): Promise<Encoded> {
  const [png, jpeg] = await Promise.all([fromRaster(raster).png().toBuffer(), jpegOf(raster, maxBytes)]);
  const lossless = png.length <= Math.min(Math.max(LOSSLESS_BYTES, jpeg.length), maxBytes);
  return lossless ? { bytes: png, mediaType: 'image/png' } : { bytes: jpeg, mediaType: 'image/jpeg' };
}
