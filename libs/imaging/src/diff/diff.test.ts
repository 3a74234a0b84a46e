import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sharp } from '../sharp.ts';
import { countTokens, viewLimits } from '../tokens.ts';
import { diff } from './diff.ts';
import { renderChange } from './render-change.ts';

function raster(width, height, points = [], level = 254) {
  const pixels = new Uint8Array(width * height * 3).fill(255);
  for (const [x, y] of points) pixels[(y * width + x) * 3 + 2] = level;
  return { width, height, pixels };
}

test('the same pixels are identical', () => {
  expect(diff(raster(90, 70), raster(90, 70))).toEqual({ identical: true, regions: [], changedPixels: 0 });
});

test('a shift by one pixel is one tight region', () => {
  expect(diff(raster(90, 70, [[31, 40]]), raster(90, 70, [[32, 40]])).regions).toEqual([
    { left: 31, top: 40, width: 2, height: 1 },
  ]);
});

test('every change, however slight, lies in one of a few regions', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(899), fc.nat(599)), { minLength: 1, maxLength: 60, size: 'max' }),
      (points) => {
        const { regions } = diff(raster(900, 600), raster(900, 600, points));
        const inside = ([x, y]) =>
          regions.some(
            ({ left, top, width, height }) => x >= left && x < left + width && y >= top && y < top + height,
          );
        expect(points.every(inside)).toBe(true);
        expect(regions.length).toBeLessThanOrEqual(12);
      },
    ),
    { seed: 3, numRuns: 60 },
  );
});

test('what only one of two sizes has is a change, and can be shown', async () => {
  const [before, after] = [raster(3000, 2000), raster(2000, 2600)];
  const { regions } = diff(before, after);
  expect(regions).toEqual([
    { left: 2000, top: 0, width: 1000, height: 2000 },
    { left: 0, top: 2000, width: 2000, height: 600 },
  ]);
  const limits = viewLimits('claude-haiku-4-5');
  expect(countTokens(await renderChange(before, after, regions, limits))).toBeLessThanOrEqual(limits.tokens);
});

test('the picture shows before beside after, with the change outlined and uncovered', async () => {
  const [before, after] = [raster(400, 400), raster(400, 400, [[200, 200]], 0)];
  const view = await renderChange(before, after, diff(before, after).regions, viewLimits());
  const pixels = await sharp(view.bytes).raw().toBuffer();
  const colourAt = (x, y) => pixels.toString('hex', (y * view.width + x) * 3, (y * view.width + x + 1) * 3);
  expect(view.source).toEqual({ left: 136, top: 136, width: 129, height: 129 });
  expect([colourAt(64, 64), colourAt(137 + 64, 64), colourAt(64, 60)]).toEqual([
    'ffffff',
    'ffff00',
    'ff00ff',
  ]);
});
