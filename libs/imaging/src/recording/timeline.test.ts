import fc from 'fast-check';
import { expect, test } from 'vitest';
import { frameAt, timeOf } from './timeline.ts';

const timelineOf = (starts, seconds) => ({ starts, seconds, width: 1, height: 1, hasSound: false });

test('a time names the frame that is on screen then', () => {
  const timeline = timelineOf([0, 0.5, 4], 5);
  expect([0, 0.49, 0.5, 3.9, 5].map((time) => frameAt(timeline, time))).toEqual([1, 1, 2, 2, 3]);
  for (const time of [-1, 6, NaN]) expect(() => frameAt(timeline, time)).toThrow('runs from 0 to 5 s');
});

test("a frame's time is short, and names it again", () => {
  fc.assert(
    fc.property(fc.constantFrom(10, 29.97, 60, 240), fc.integer({ min: 1, max: 500 }), (fps, frame) => {
      const timeline = timelineOf(
        Array.from({ length: 500 }, (_, at) => at / fps),
        500 / fps,
      );
      expect(frameAt(timeline, timeOf(timeline, frame))).toBe(frame);
      expect(String(timeOf(timeline, frame))).toMatch(/^\d+(\.\d{1,3})?$/);
    }),
    { seed: 1 },
  );
});
