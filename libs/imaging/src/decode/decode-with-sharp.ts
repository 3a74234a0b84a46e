import type { Metadata } from 'sharp';
import { ImageError } from '../image-error.ts';
import { checkSize, MAX_PIXELS } from '../input-limits.ts';
import { sharp } from '../sharp.ts';
import type { Decoded } from './decoded.ts';
import { checkFrame } from './refusals.ts';

/** libvips sees an animated PNG as its first frame, so the count comes from the chunk that precedes the pixels. */
function pngFrames(bytes: Buffer): number {
  for (let at = 8; at + 12 <= bytes.length; at += 12 + bytes.readUInt32BE(at)) {
    const chunk = bytes.toString('latin1', at + 4, at + 8);
    if (chunk === 'acTL') return Math.max(1, bytes.readUInt32BE(at + 8));
    if (chunk === 'IDAT') break;
  }
  return 1;
}

const isPlain = ({ space, icc, exif, xmp, iptc, orientation = 1 }: Metadata): boolean =>
  (space === 'srgb' || space === 'b-w') &&
  (!icc || icc.includes('sRGB')) &&
  !exif &&
  !xmp &&
  !iptc &&
  orientation === 1;

/** An SVG given as bytes has no base address, so nothing that it refers to is loaded. */
export async function decodeWithSharp(bytes: Buffer, frame: number): Promise<Decoded> {
  const header = (page: number) =>
    sharp(bytes, { page, limitInputPixels: false, failOn: 'error' }).metadata();
  const first = await header(0);
  const frames = first.format === 'png' ? pngFrames(bytes) : (first.pages ?? 1);
  checkFrame(frame, frames);
  if (first.format === 'png' && frame > 1)
    throw new ImageError(
      'unsupported',
      'Only the first frame of an animated PNG opens. Convert it to GIF or WebP.',
    );
  const metadata = frame > 1 ? await header(frame - 1) : first;
  checkSize(metadata);
  const decode = async (failOn: 'warning' | 'error'): Promise<Decoded> => {
    const { data, info } = await sharp(bytes, {
      page: frame - 1,
      limitInputPixels: MAX_PIXELS,
      failOn,
      autoOrient: true,
    })
      .toColourspace('srgb')
      .raw()
      .toBuffer({ resolveWithObject: true });
    const plain = failOn === 'warning' && isPlain(metadata);
    return { data, width: info.width, height: info.height, channels: info.channels, frames, plain };
  };
  // Many cameras write small faults. Such a file opens, but a stricter decoder at the API might reject it.
  return decode('warning').catch(() => decode('error'));
}
