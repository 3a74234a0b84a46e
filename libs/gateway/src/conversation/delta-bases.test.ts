import { expect, test } from 'vitest';
import { basesFor } from './delta-bases.ts';

const NOW = 10_000_000;
const row = (name, fields) => ({
  ticket: name,
  call: name,
  time: NOW - 1000,
  outcome: 'view',
  shape: 'wide',
  sizes: [100],
  basis: [],
  ...fields,
});
const holding = (...calls) => ({
  found: true,
  answered: calls,
  images: calls.map((toolUseId) => ({ toolUseId, bytes: 100 })),
});
const chains = (rows, context) => basesFor('wide', rows, context, NOW).map(({ chain }) => chain.join(''));

const LOOP = [row('a'), row('b', { outcome: 'delta', basis: ['a'] })];

test('the newest comes first, with all that it rests on', () => {
  expect(chains([...LOOP, row('c', { shape: 'narrow' })], holding('a', 'b', 'c'))).toEqual(['ab', 'a']);
});

test.each([
  ['its base has left the context', LOOP, holding('b')],
  ['another picture arrived in its place', [row('a', { sizes: [99] })], holding('a')],
  ['it was sent before a compaction', LOOP, { ...holding('a', 'b'), resetAt: NOW - 10 }],
  ['it is an hour old', [row('a', { time: NOW - 3_600_000 })], holding('a')],
])('an image is no base when %s', (_, rows, context) => {
  expect(chains(rows, context)).toEqual([]);
});
