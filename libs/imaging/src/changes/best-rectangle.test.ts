import { expect, test } from 'vitest';
import { bestRectangle } from './best-rectangle.ts';

const best = (...rows) =>
  bestRectangle(Int8Array.from(rows.flat()), { width: rows[0].length, height: rows.length });

test('a small loss within is borne, and a large one splits', () => {
  expect(best([1, 1, 1], [1, -1, 1])).toEqual({ left: 0, top: 0, width: 3, height: 2, score: 4 });
  expect(best([1, -3, 1, 1], [0, -3, 0, 1])).toEqual({ left: 2, top: 0, width: 2, height: 2, score: 3 });
  expect(best([0, -1])).toBeUndefined();
});
