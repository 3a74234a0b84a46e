import { expect, test } from 'vitest';
import { endsInCopy, planTexts } from './mcp-text-plan.ts';

/** Planning looks no further than an image's signature. */
const png = (length, fill = 'A') => 'iVBORw0KGgoA'.padEnd(length, fill);
const css = (base64) => `a { background: url(data:image/png;base64,${base64}) }`;
const json = (value) => JSON.stringify({ value });

const plan = (text, host = 'cuts-long', shown = '') =>
  planTexts({ texts: [text], host, isShown: (base64) => shown.startsWith(base64) })?.[0];

test.each([
  ['CSS that arrives whole', 0, css(png(40_000)), 'cuts-long'],
  ['CSS that would be cut', 1, css(png(60_000)), 'cuts-long'],
  ['the same beside an image block, where it is not', 0, css(png(60_000)), 'done'],
  ['CSS that was moved to a file, however short', 1, css(png(40_000)), 'moved'],
  ['a JSON value', 1, json(png(4000)), 'cuts-long'],
  ['a small icon as a JSON value', 0, json(png(400)), 'cuts-long'],
  ['a gallery', 0, json('A B C D E F G H I'.split(' ').map((fill) => png(2000, fill))), 'cuts-long'],
  ['a screenshot beside some CSS', 1, json([png(90_000), css(png(4000, 'B'))]), 'moved'],
])('of %s, %i images are lifted', (_, count, text, host) => {
  expect(plan(text, host).lifted).toHaveLength(count);
});

test('a text that is too long even without its image is left to Claude Code', () => {
  expect(plan(css(png(4000)) + 'b {}'.repeat(20_000), 'moved')).toBeUndefined();
});

test('a copy is known at any size, and where it was cut', () => {
  const [small, cut] = [
    plan(json(png(200)), 'done', png(200)),
    plan(json(png(9000)).slice(0, 5000), 'done', png(9000)),
  ];
  expect([small, cut]).toMatchObject(Array(2).fill({ copies: [{}], lifted: [] }));
  expect([small, cut].map(endsInCopy)).toEqual([false, true]);
});

test('source that holds the shown image is no copy of it', () => {
  expect(plan(css(png(4000)), 'done', png(4000)).copies).toEqual([]);
});
