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

/** Tried in turn until the view is small enough. Only noise gets past the second. */
const QUALITIES = [80, 65, 45, 25, 10, 1];

/** Lossless where that is small. Otherwise JPEG, with colour at full resolution unless it is a photograph. No metadata. */
export async function encode(raster: Raster, maxBytes: number): Promise<Encoded> {
  const png = await fromRaster(raster).png().toBuffer();
  if (png.length <= Math.min(LOSSLESS_BYTES, maxBytes)) return { bytes: png, mediaType: 'image/png' };
  const chromaSubsampling = flatShare(raster) < PHOTO_FLAT_SHARE ? '4:2:0' : '4:4:4';
  for (const quality of QUALITIES) {
    const bytes = await fromRaster(raster).jpeg({ quality, chromaSubsampling }).toBuffer();
    if (bytes.length <= maxBytes) return { bytes, mediaType: 'image/jpeg' };
  }
  throw new Error(`a ${raster.width}x${raster.height} view can't be made smaller than ${maxBytes} bytes`);
}
