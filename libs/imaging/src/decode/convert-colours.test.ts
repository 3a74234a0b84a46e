import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cardImage, sharp, withPngChunk } from '../fixtures/index.ts';
import { openImage } from './open-image.ts';

const filled = (signal) =>
  sharp(
    Uint16Array.from({ length: 16 * 16 * 3 }, (_, at) => Math.round(signal[at % 3] * 65_535)),
    {
      raw: { width: 16, height: 16, channels: 3 },
    },
  ).toColourspace('rgb16');

const errorOf = ({ pixels }, colour) => Math.max(...colour.map((level, at) => Math.abs(level - pixels[at])));

// The signals are those of ITU-R BT.2408 and BT.2111 for white and for BT.709's red, and of CSS Color 4 for P3.
test.each([
  ['PQ white', [9, 16], [0.5807, 0.5807, 0.5807], [255, 255, 255], /HDR \(PQ\)/],
  ['PQ red', [9, 16], [0.5326, 0.327, 0.2201], [255, 0, 0], /HDR \(PQ\)/],
  ['HLG white', [9, 18], [0.75, 0.75, 0.75], [255, 255, 255], /HDR \(HLG\)/],
  ['Display P3 red', [12, 13], [0.9175, 0.2003, 0.1386], [255, 0, 0], /^$/],
  ['linear grey', [1, 8], [0.2159, 0.2159, 0.2159], [128, 128, 128], /^$/],
  ['an unknown space', [10, 17], [0.2, 0.4, 0.6], [51, 102, 153], /cICP 10\/17/],
])('%s in a PNG', async (_, points, signal, colour, remark) => {
  const png = await filled(signal).png().toBuffer();
  const bitmap = await openImage(
    withPngChunk(png, 'cICP', Buffer.from([...points, 0, 1]), 'before the pixels'),
  );
  expect(errorOf(bitmap, colour)).toBeLessThan(4);
  expect(bitmap.remarks.join()).toMatch(remark);
});

test('PQ white in an AVIF', async () => {
  // A flat #949494 through ffmpeg, tagged as BT.2020 and PQ.
  const avif = readFileSync(new URL('../fixtures/pq-white.avif', import.meta.url));
  const bitmap = await openImage(avif);
  expect(errorOf(bitmap, [255, 255, 255])).toBeLessThan(6);
  expect(bitmap.remarks).toEqual([expect.stringContaining('HDR')]);
});

test("16 bits with a Display P3 profile, as in an iPhone's screenshot", async () => {
  const png = await cardImage().toColourspace('rgb16').withIccProfile('p3').png().toBuffer();
  expect(errorOf(await openImage(png), [0xd0, 0x20, 0x20])).toBeLessThan(3);
});
