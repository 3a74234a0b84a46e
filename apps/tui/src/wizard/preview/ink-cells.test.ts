import { expect, test } from 'vitest';
import { grey } from '../../testing/grey.ts';
import { inkCells } from './ink-cells.ts';

test.each([
  [255, 0],
  [0, 255],
])('ink shows on a background of %i', (paper, ink) => {
  const pixels = grey(6, 3, (x, y) => (x === 2 || (x === 3 && y === 0) ? ink : paper));
  expect(inkCells(pixels, { left: 1, top: 0, width: 5, height: 3 })).toBe(' █▀  \n ▀   ');
});
