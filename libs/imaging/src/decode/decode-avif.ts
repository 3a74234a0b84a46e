import { decodeWithSharp } from './decode-with-sharp.ts';
import type { Decoded } from './decoded.ts';

const BRAND_AT = 8;

/** libvips turns an animated AVIF away by its brand, though it can read the still image that one carries. */
export async function decodeAvif(bytes: Buffer, frame: number): Promise<Decoded> {
  if (bytes.toString('latin1', BRAND_AT, BRAND_AT + 4) !== 'avis') return decodeWithSharp(bytes, frame);
  const still = Buffer.from(bytes);
  still.write('avif', BRAND_AT, 'latin1');
  const decoded = await decodeWithSharp(still, frame);
  const remark = 'An animated AVIF: only its still image opens. Convert it to WebP or MP4 for the rest.';
  return { ...decoded, remarks: [remark, ...(decoded.remarks ?? [])] };
}
