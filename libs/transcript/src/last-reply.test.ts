import { expect, test } from 'vitest';
import { jsonLines, prompt, reply, result, saved } from './fixtures.ts';
import { readLastReply } from './last-reply.ts';

const USAGE = {
  input_tokens: 5,
  cache_creation_input_tokens: 100,
  cache_read_input_tokens: 9000,
  output_tokens: 40,
};
const LAST = { model: 'claude-opus-4-7', inputTokens: 9105, outputTokens: 40, calls: [] };

test('is the latest reply with its cached input, however much follows it', () => {
  const rows = [
    reply('a', { input_tokens: 1 }),
    reply('b', USAGE),
    result('call', 600_000),
    prompt('"usage"'),
  ];
  expect(readLastReply(saved(rows))).toEqual(LAST);
});

test("passes over an API error, a subagent's reply and a half-written line", () => {
  const rows = [
    reply('a', USAGE),
    { ...reply('b'), isApiErrorMessage: true },
    { ...reply('c'), isSidechain: true },
  ];
  expect(readLastReply(saved(`${jsonLines(rows)}{"type":"assistant","message":{"usage":{`))).toEqual(LAST);
});

test("in a subagent's own transcript, its replies count", () => {
  expect(readLastReply(saved([{ ...reply('a', USAGE), isSidechain: true }], 'agent-1.jsonl'))).toEqual(LAST);
});

test('is nothing before the first reply, or without a file', () => {
  const path = saved([prompt('Hello')]);
  expect([readLastReply(path), readLastReply(`${path}.gone`)]).toEqual([undefined, undefined]);
});
