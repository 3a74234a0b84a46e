import { around } from '@imagegate/imaging/light';
import { expect, test } from 'vitest';
import { clip, numbered, tilesOf } from './layouts.ts';

test('tiles cover a region at full detail, and overlap', () => {
  const region = { left: 10, top: 20, width: 2880, height: 1000 };
  const tiles = tilesOf(region);
  expect(around(tiles.map(({ source }) => source))).toEqual(region);
  expect(tiles.filter(({ width, source }) => width !== source.width || width > 1456)).toEqual([]);
  expect(tiles[0].source.left + tiles[0].width - tiles[1].source.left).toBeGreaterThanOrEqual(56);
});

test('a number past the last part says which there are', () => {
  expect(() => numbered([{}, {}], 3, 'slice')).toThrow('There is no slice 3: this image has slices 1 to 2.');
});

test('a region is clipped to whole pixels of the image, and refused outside it', () => {
  const image = { width: 100, height: 50 };
  expect(clip({ left: -5, top: 10.5, width: 200, height: 5 }, image)).toEqual({
    left: 0,
    top: 10,
    width: 100,
    height: 6,
  });
  expect(() => clip({ left: 100, top: 0, width: 5, height: 5 }, image)).toThrow('100x50 original');
});
