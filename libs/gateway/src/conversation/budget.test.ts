import { expect, test } from 'vitest';
import { isNear, isOver, spendingWith } from './budget.ts';

const row = (call, time = 1_000_000) => ({ call, time, sizes: [750_000] });
const CONTEXT = { found: true, answered: ['a'], images: [{ toolUseId: 'a', bytes: 750_000 }] };

test('a call in flight counts, and one in the transcript counts once', () => {
  expect(spendingWith(row('c'), [row('a'), row('b')], CONTEXT)).toEqual({ images: 3, megabytes: 3 });
});

test('a call whose result never came, or came before a compaction, does not', () => {
  expect(spendingWith(row('c'), [row('lost', 1), row('a')], CONTEXT).images).toBe(2);
  expect(spendingWith(row('c'), [row('b', 5)], { ...CONTEXT, resetAt: 6 }).images).toBe(2);
});

test.each([
  [7, 1, false, false],
  [8, 1, true, false],
  [10, 1, true, false],
  [1, 11, true, true],
])('%i images of %i MB, of 10 and 10: near %s, over %s', (images, megabytes, near, over) => {
  const [spending, budget] = [
    { images, megabytes },
    { images: 10, megabytes: 10 },
  ];
  expect([isNear(spending, budget), isOver(spending, budget)]).toEqual([near, over]);
});
