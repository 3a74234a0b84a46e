import { expect, test } from 'vitest';
import { card, cardImage, photo, sharp, withPngChunk } from '../fixtures/index.ts';
import { openImage } from './open-image.ts';

const SECRET = Buffer.from('52.52 N 13.40 E');

const spliced = (bytes, at, ...parts) =>
  Buffer.concat([bytes.subarray(0, at), ...parts.map((part) => Buffer.from(part)), bytes.subarray(at)]);

const jpegSegment = (marker) => Buffer.concat([Buffer.from([0xff, marker, 0, SECRET.length + 2]), SECRET]);

function webpWithChunk(webp) {
  const bytes = spliced(webp, webp.length, 'NOTE', [SECRET.length, 0, 0, 0], SECRET, [0]);
  bytes.writeUInt32LE(bytes.length - 8, 4);
  return bytes;
}

test.each([
  ['png', 'EXIF after the pixels', (png) => withPngChunk(png, 'eXIf', SECRET, 'after the pixels')],
  ['png', 'text before the pixels', (png) => withPngChunk(png, 'tEXt', SECRET, 'before the pixels')],
  ['png', 'a private chunk', (png) => withPngChunk(png, 'prVt', SECRET, 'after the pixels')],
  ['png', 'an overlong chunk', (png) => withPngChunk(png, 'gAMA', SECRET, 'after the pixels')],
  ['jpeg', 'a comment', (jpeg) => spliced(jpeg, 2, jpegSegment(0xfe))],
  ['jpeg', 'a comment after the pixels', (jpeg) => spliced(jpeg, -2, jpegSegment(0xfe))],
  ['jpeg', "a maker's segment", (jpeg) => spliced(jpeg, 2, jpegSegment(0xe9))],
  ['jpeg', 'a second picture', (jpeg) => Buffer.concat([jpeg, jpeg])],
  ['gif', 'a comment', (gif) => spliced(gif, -1, [0x21, 0xfe, SECRET.length], SECRET, [0])],
  ['webp', 'a private chunk', webpWithChunk],
  ...['png', 'jpeg', 'gif', 'webp'].map((format) => [
    format,
    'trailing bytes',
    (bytes) => Buffer.concat([bytes, SECRET]),
  ]),
])('a %s with %s opens, but never goes as it is', async (format, _, add) => {
  expect(await openImage(add(await card(format)))).toMatchObject({ width: 240, safe: false });
});

test.each([
  [
    'a progressive JPEG',
    async () => sharp(await photo({ width: 200, height: 150 })).jpeg({ progressive: true }),
  ],
  ['a lossless WebP', () => cardImage().webp({ lossless: true })],
  ['an interlaced PNG with a palette', () => cardImage().png({ palette: true, progressive: true })],
  ['a grey PNG', () => cardImage().toColourspace('b-w').png()],
])('%s goes as it is', async (_, make) => {
  expect((await openImage(await (await make()).toBuffer())).safe).toBe(true);
});
