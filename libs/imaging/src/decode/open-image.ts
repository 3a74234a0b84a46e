import type { Raster } from '../sharp.ts';
import { sniffFormat, type Format } from '../sniff-format.ts';
import { decodeWithSharp } from './decode-with-sharp.ts';
import type { Decoded } from './decoded.ts';
import { flatten } from './flatten.ts';
import { notAnImage, undecodable } from './refusals.ts';

/** One frame of an image: upright, opaque sRGB. */
export interface Bitmap extends Raster {
  readonly format: Format;
  readonly frames: number;
  /** The colour behind what was transparent. */
  readonly background?: string;
  /** Whether the file, sent to the API as it is, shows just these pixels and tells nothing else. */
  readonly safe: boolean;
}

const API_FORMATS = new Set<Format>(['png', 'jpeg', 'webp', 'gif']);

async function decode(bytes: Buffer, format: Format, frame: number): Promise<Decoded> {
  if (format === 'heic') return (await import('./decode-heic.ts')).decodeHeic(bytes, frame);
  if (format === 'bmp') return (await import('./decode-bmp.ts')).decodeBmp(bytes, frame);
  if (format === 'ico') return (await import('./decode-ico.ts')).decodeIco(bytes, frame);
  return decodeWithSharp(bytes, frame);
}

/** Throws an `ImageError` for whatever it can't open whole. `frame` counts from 1. */
export async function openImage(input: Uint8Array, { frame = 1 } = {}): Promise<Bitmap> {
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.length);
  const format = sniffFormat(bytes);
  if (!format) throw notAnImage(bytes);
  const { data, width, height, channels, frames, plain } = await decode(bytes, format, frame).catch(
    (cause: unknown) => {
      throw undecodable(bytes, format, cause);
    },
  );
  const { pixels, background } = channels === 4 ? flatten(data) : { pixels: data };
  const safe = API_FORMATS.has(format) && plain && frames === 1 && !background;
  return { pixels, width, height, format, frames, background, safe };
}
