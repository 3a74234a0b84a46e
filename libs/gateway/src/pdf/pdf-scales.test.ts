import { around, countTokens, viewLimits } from '@imagegate/imaging/light';
import { expect, test } from 'vitest';
import { pageTiles, zoomScale } from './pdf-scales.ts';

const SHEET = { width: 1999, height: 1412 };
const LETTER = { width: 850, height: 1100 };
const STANDARD = viewLimits('claude-sonnet-4-6');

test.each([
  [{ width: 20, height: 10 }, SHEET, 16],
  [{ width: 400, height: 250 }, SHEET, 3],
  [{ width: 400, height: 250 }, LETTER, 2],
  [{ width: 800, height: 600 }, SHEET, 1.5],
  [SHEET, SHEET, undefined],
])('%o of %o is drawn at %s', (region, page, scale) => {
  expect(zoomScale(region, page, STANDARD)).toBe(scale);
});

test.each([SHEET, LETTER])('the tiles of %o cover it, and each fits any model', (page) => {
  const tiles = pageTiles(page);
  expect(around(tiles.map(({ source }) => source))).toEqual({ left: 0, top: 0, ...page });
  expect(Math.max(...tiles.map(countTokens))).toBeLessThanOrEqual(STANDARD.tokens);
});
