import { expect, test } from 'vitest';
import { grey } from '../../testing/grey.ts';
import { busiestPoint } from './busiest-point.ts';

const page = grey(210, 60, (x, y) => (x >= 70 && x < 140 && y >= 42 && x % 2 ? 0 : 255));

test('the point is where the fine detail is', () => {
  expect(busiestPoint(page, { left: 0, top: 0, width: 210, height: 60 })).toEqual({ x: 105, y: 45 });
});

test('detail outside the region is passed over', () => {
  expect(busiestPoint(page, { left: 0, top: 6, width: 210, height: 30 }).y).toBeLessThan(36);
});
