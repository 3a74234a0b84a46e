import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workbench } from '../testing.ts';
import { sessionHolder, sessionOf } from './running-sessions.ts';

/** A configuration folder with these files in `sessions`, and the path of a file of one of its projects. */
function configWith(files) {
  const { write, cwd: config } = workbench();
  for (const [name, content] of Object.entries(files))
    write(join('sessions', name), typeof content === 'string' ? content : JSON.stringify(content));
  return { config, pathOf: (...names) => join(config, 'projects', '-home-app', ...names) };
}

const { pid } = process;
const RUNNING = { [`${pid}.json`]: { pid, sessionId: 'open' } };

test("a process's session is the one that it registered", () => {
  const { config } = configWith({ ...RUNNING, '7.json': '{"sessionId":' });
  expect([pid, 7, 8].map((one) => sessionOf(config, one))).toEqual(['open', undefined, undefined]);
});

test("a running session holds its transcript and its subagents', and no other", () => {
  const { pathOf } = configWith({ ...RUNNING, '1.json': 'half writ', 'notes.txt': '' });
  expect(sessionHolder(pathOf('open.jsonl'))).toBe(pid);
  expect(sessionHolder(pathOf('open', 'subagents', 'agent-1.jsonl'))).toBe(pid);
  expect(sessionHolder(pathOf('closed.jsonl'))).toBeUndefined();
});

test('a process that died without unregistering holds nothing, and nor does pid 0', () => {
  const dead = spawnSync(process.execPath, ['--version']).pid;
  const { pathOf } = configWith({
    [`${dead}.json`]: { pid: dead, sessionId: 'open' },
    '0.json': { pid: 0, sessionId: 'open' },
  });
  expect(sessionHolder(pathOf('open.jsonl'))).toBeUndefined();
});

test('a copy outside the configuration folder has no holder', () => {
  expect(sessionHolder(join(configWith(RUNNING).config, 'open.jsonl'))).toBeUndefined();
});
