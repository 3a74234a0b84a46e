import { appendFileSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { attachment, chained, imageBlock, jsonLines, prompt, reply, result, saved } from './fixtures.ts';
import { agentTranscriptPath, readPrompts } from './index.ts';

const text = (words) => ({ type: 'text', text: words });

test('gives the last three prompts, oldest first, however short', () => {
  const rows = ['one', 'two', '何色？', '看'].flatMap((words) => [prompt(words), reply('m')]);
  expect(readPrompts(saved(rows))).toEqual(['two', '何色？', '看']);
});

test('leaves out what the user did not type', () => {
  const rows = [
    prompt([text('<system-reminder>Be brief.</system-reminder>'), imageBlock(9), text('Is it centred?')]),
    prompt('A caveat', { isMeta: true }),
    prompt('This session is being continued', { isCompactSummary: true }),
    prompt("Another agent's task", { isSidechain: true }),
    prompt('<command-name>/model</command-name>'),
    prompt('<local-command-stdout>Done</local-command-stdout>'),
    prompt([text('[Request interrupted by user]')]),
    attachment({ type: 'queued_command', commandMode: 'task-notification', prompt: 'A job ended' }),
    result('call', 9),
  ];
  expect(readPrompts(saved(rows))).toEqual(['Is it centred?']);
});

test('counts a message sent mid-turn, and one that speaks of "tool_result"', () => {
  const queued = attachment({ type: 'queued_command', commandMode: 'prompt', prompt: 'And the footer' });
  expect(readPrompts(saved([prompt('What is "tool_result"'), queued]))).toEqual([
    'What is "tool_result"',
    'And the footer',
  ]);
});

test('forgets prompts that a rewind took back', () => {
  const taken = ['a', 'b', 'c'].map((words) => prompt(words));
  const rows = [prompt('kept'), result('call', 9), ...taken, prompt('instead', { parentUuid: 'row-1' })];
  expect(readPrompts(saved(rows))).toEqual(['kept', 'instead']);
});

test('keeps both ends of a long prompt, and no half of an emoji', () => {
  const [clipped] = readPrompts(saved([prompt(`Start${'😀'.repeat(5000)} why?`)]));
  expect(clipped).toMatch(/^Start😀+ \[…\] 😀+ why\?$/u);
  expect(clipped.length).toBeLessThan(1100);
});

test('finds a prompt behind large images and a half-written line', () => {
  const path = saved([prompt('Why is it red?'), result('a', 3e6), result('b', 3e6)]);
  appendFileSync(path, '{"type":"user","message":{"content":"Half');
  expect(readPrompts(path)).toEqual(['Why is it red?']);
});

test('reads a file with a BOM, CRLF and no final newline', () => {
  const lines = jsonLines(chained([prompt('one'), prompt('two')]));
  expect(readPrompts(saved(`\ufeff${lines.trim().replaceAll('\n', '\r\n')}`))).toEqual(['one', 'two']);
});

test.each([
  ['session.jsonl', [{ type: 'last-prompt', lastPrompt: 'Repeated' }], ['Repeated']],
  ['session.jsonl', [], []],
  ['agent-1.jsonl', [], ['Far back']],
])('stops short of a prompt that is 100 MB back (%s, %j)', (name, tail, expected) => {
  const path = saved([prompt('Far back')], name);
  truncateSync(path, 100e6);
  appendFileSync(path, `\n${jsonLines(tail)}`);
  expect(readPrompts(path)).toEqual(expected);
});

test('gives nothing for what is not a transcript', () => {
  const junk = saved('null\n[1]\n{"message":7}\n\0');
  expect([junk, dirname(junk), `${junk}.missing`, saved('')].flatMap(readPrompts)).toEqual([]);
});

test("a subagent's transcript lies in the session's folder", () => {
  const parent = join('p', 's.jsonl');
  expect(agentTranscriptPath(parent)).toBe(parent);
  expect(agentTranscriptPath(parent, 'a1')).toBe(join('p', 's', 'subagents', 'agent-a1.jsonl'));
});
