import { expect, test } from 'vitest';
import { spotsOf, streaksOf } from './restless-spots.ts';

const SCREEN = { width: 1440, height: 900 };
const digit = (left, kind = 'changed') => ({ kind, region: { left, top: 20, width: 9, height: 12 } });

function streaksAfter(...shots) {
  let [spots, streaks] = [[], []];
  for (const changes of shots) {
    streaks = streaksOf(changes, SCREEN, spots);
    spots = spotsOf(changes, streaks);
  }
  return streaks;
}

test('a clock counts up, whichever of its digits turns', () => {
  expect(streaksAfter([digit(100)], [digit(91)], [digit(100), digit(600)])).toEqual([3, 1]);
});

test('one still shot ends a streak', () => {
  expect(streaksAfter([digit(100)], [], [digit(100)])).toEqual([1]);
});

test('an element that is tuned again and again is no clock', () => {
  const panel = { kind: 'changed', region: { left: 0, top: 0, width: 400, height: 300 } };
  const shot = [digit(100, 'recoloured'), digit(300, 'moved'), panel];
  expect(streaksAfter(shot, shot, shot)).toEqual([0, 0, 0]);
});
