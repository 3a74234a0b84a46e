import { expect, test } from 'vitest';
import { parsePoint, parseRegion, parseTime } from './image-options.ts';

test.each(['120,48', '120, 48', ' (120,48) '])('%j is a point', (text) => {
  expect(parsePoint(text)).toEqual({ x: 120, y: 48 });
});

test('a region may start outside the image', () => {
  expect(parseRegion('-4,8,30.5,20')).toEqual({ left: -4, top: 8, width: 30.5, height: 20 });
});

test.each([
  ['4.5', 4.5],
  ['4.5s', 4.5],
  ['1:04.5', 64.5],
  ['1:00:00', 3600],
])('%s is %d seconds', (text, seconds) => {
  expect(parseTime(text)).toBe(seconds);
});

test.each([
  [parsePoint, '120'],
  [parsePoint, '120,48,3'],
  [parseRegion, '1,2,0,4'],
  [parseRegion, '1,2,3'],
  [parseTime, '-1'],
  [parseTime, '4,5'],
])('%o refuses %j with an example', (parse, text) => {
  expect(() => parse(text)).toThrow('such as');
});
