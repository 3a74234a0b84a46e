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

/** The first is kept up to `GOOD_BYTES`, then each is tried until the view fits. Only noise gets past the second. */
const QUALITIES = [75, 60, 40, 20, 8, 1];
const GOOD_BYTES = 150_000;

/** mozjpeg's table tuned for structure, and its deringing, both of which favour sharp edges at no cost in time. */
const JPEG_TUNING = { quantisationTable: 2, overshootDeringing: true };

/** Lossless where that is small. Otherwise JPEG, with colour at full resolution unless it is a photograph. No metadata. */
export async function encode(raster: Raster, maxBytes: number): Promise<Encoded> {
  const isPhoto = flatShare(raster) < PHOTO_FLAT_SHARE;
  const jpegAt = (quality?: number) =>
    fromRaster(raster)
      .jpeg({ ...JPEG_TUNING, quality, chromaSubsampling: isPhoto ? '4:2:0' : '4:4:4' })
      .toBuffer();
  const [best, ...lower] = QUALITIES;
  const [png, jpeg] = await Promise.all([fromRaster(raster).png().toBuffer(), jpegAt(best)]);
  if (png.length <= Math.min(Math.max(LOSSLESS_BYTES, jpeg.length), maxBytes))
    return { bytes: png, mediaType: 'image/png' };
  if (jpeg.length <= Math.min(GOOD_BYTES, maxBytes)) return { bytes: jpeg, mediaType: 'image/jpeg' };
  for (const quality of lower) {
    const bytes = await jpegAt(quality);
    if (bytes.length <= maxBytes) return { bytes, mediaType: 'image/jpeg' };
  }
  throw new Error(`a ${raster.width}x${raster.height} view can't be made smaller than ${maxBytes} bytes`);
}
