import { expect, test } from 'vitest';
import { busiestPoint, fitted, inkLines, sample } from './cells.ts';

const grey = (width, height, lightAt) => ({
  width,
  height,
  pixels: Uint8Array.from({ length: width * height * 3 }, (_, at) =>
    lightAt(Math.floor(at / 3) % width, Math.floor(at / 3 / width)),
  ),
});

test('a cell is the mean of its part, and a picture keeps its shape', () => {
  const stripes = grey(4, 2, (x) => (x === 0 ? 200 : 0));
  expect(sample(stripes, { left: 0, top: 0, width: 4, height: 2 }, { width: 2, height: 1 })).toEqual([
    [
      [100, 100, 100],
      [0, 0, 0],
    ],
  ]);
  expect(fitted({ width: 100, height: 5000 }, { width: 30, height: 20 })).toEqual({ width: 1, height: 20 });
});

test('the close-up goes where the fine detail is', () => {
  const page = grey(100, 60, (x, y) => (x >= 40 && x < 80 && y >= 42 && x % 2 ? 0 : 255));
  expect(busiestPoint(page)).toEqual({ x: 60, y: 45 });
});

test.each([
  [255, 0],
  [0, 255],
])('without colour, ink shows on a background of %i', (paper, ink) => {
  const size = { width: 5, height: 2 };
  const picture = grey(5, 2, (x, y) => (x === 1 || (x === 2 && y === 0) ? ink : paper));
  expect(inkLines(sample(picture, { left: 0, top: 0, ...size }, size), true)).toEqual([' █▀  ']);
});
