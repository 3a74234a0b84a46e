import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cliDescriber } from './index.ts';

const RESULT = {
  type: 'result',
  subtype: 'success',
  is_error: false,
  result: 'A page.',
  stop_reason: 'end_turn',
  num_turns: 1,
};

const printing = (...events) =>
  events.map((event) => `console.log(${JSON.stringify(JSON.stringify(event))});`).join('');

const request = {
  model: 'haiku',
  system: 'One.\nTwo.',
  content: [{ type: 'text', text: 'Go.' }],
  maxTokens: 99,
};

/** A `claude` that notes how it was started, then runs `script`. */
function fakeClaude(script, signal = new AbortController().signal) {
  const folder = mkdtempSync(join(tmpdir(), 'imagegate fake '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const [command, log] = [join(folder, 'claude.cjs'), join(folder, 'log.json')];
  const source = `#!/usr/bin/env node
    const fs = require('node:fs'), { argv, env, pid } = process;
    const system = fs.readFileSync(argv[argv.indexOf('--system-prompt-file') + 1], 'utf8');
    const seen = { argv, env, pid, system, cwd: process.cwd(), input: fs.readFileSync(0, 'utf8') };
    fs.writeFileSync(${JSON.stringify(log)}, JSON.stringify(seen));
    ${script}`;
  writeFileSync(command, source, { mode: 0o755 });
  return {
    reply: cliDescriber({ command, env: { PATH: process.env.PATH } })({ ...request, signal }),
    seen: () => JSON.parse(readFileSync(log, 'utf8')),
  };
}

test('runs without tools or hooks, in a folder that is then removed', async () => {
  const usage = {
    input_tokens: 1,
    cache_creation_input_tokens: 20,
    cache_read_input_tokens: 300,
    output_tokens: 4,
  };
  const { reply, seen } = fakeClaude(`console.log('noise');${printing({ ...RESULT, usage })}`);
  expect(await reply).toEqual({
    text: 'A page.',
    stopReason: 'end_turn',
    usage: { inputTokens: 321, outputTokens: 4 },
  });
  const { argv, env, cwd, input, system } = seen();
  expect(argv[argv.indexOf('--tools') + 1]).toBe('');
  expect(argv).toEqual(expect.arrayContaining(['--safe-mode', '--model=haiku']));
  expect(env).toMatchObject({ CLAUDE_IMAGE_PROXY: '1', CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' });
  expect([system, JSON.parse(input).message.content]).toEqual([request.system, request.content]);
  expect(existsSync(cwd)).toBe(false);
});

const rejection = {
  type: 'assistant',
  is_api_error_message: true,
  message: { content: [{ text: 'Image removed' }] },
};

test.each([
  [
    'an error that calls itself a success',
    printing({ ...RESULT, is_error: true, result: 'Not logged in' }),
    'Not logged in',
  ],
  ['an answer after a dropped image', printing(rejection, RESULT), 'Image removed'],
  ['a crash', 'console.error("unknown option"); process.exitCode = 1', 'unknown option'],
  ['silence', '', 'no answer (exit code 0)'],
])('rejects %s', async (_, script, message) => {
  await expect(fakeClaude(script).reply).rejects.toThrow(message);
});

test('names the setting when the command is missing', async () => {
  const describer = cliDescriber({ command: 'no-such-claude', env: {} });
  await expect(describer({ ...request, signal: new AbortController().signal })).rejects.toMatchObject({
    code: 'describer-missing',
    message: expect.stringContaining('describer.command'),
  });
});

test('kills a child that will not stop', async () => {
  const controller = new AbortController();
  const { reply, seen } = fakeClaude(
    'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)',
    controller.signal,
  );
  const { pid } = await vi.waitFor(seen, { timeout: 30_000 });
  controller.abort();
  await expect(reply).rejects.toThrow(/abort/);
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), { timeout: 30_000 });
});
