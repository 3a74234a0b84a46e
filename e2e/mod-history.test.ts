import { screenshot } from '@imagegate/gateway/fixtures';
import { cpSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox, runClaude } from './src/index.ts';
import { digestsOf, MOD, otherMod, patchWidthsOf } from './src/mod.ts';

const folderOf = (run) => run.transcript.replace(/\.jsonl$/, '');

/** Gives requests the shape of a message thread before the mod sees them. A refused continue is sent again whole. */
const THREADS = `let tries = 0;
on('http.fetch', ($, e, next) => {
  const request = JSON.parse(e.init?.body ?? '{}');
  if (!request.messages) return next(e);
  const start = tries++ > 0 ? 0 : request.messages.findLastIndex(({ role }) => role === 'assistant') + 1;
  const thread = { type: start > 0 ? 'continue' : 'create' };
  const body = JSON.stringify({ ...request, thread, messages: request.messages.slice(start) });
  return next({ ...e, init: { ...e.init, body } });
});`;

test('a picture pasted three times keeps its three views through threads, a fork and the loss of its parent', async () => {
  const sandbox = await createSandbox();
  const pastes = [sandbox.write('a.png', await screenshot({ width: 900, height: 600 }))];
  const args = [...otherMod(sandbox, THREADS), ...MOD];
  const paste = (edge, options) =>
    runClaude(sandbox, { pastes, args, env: { IMAGEGATE_MAX_EDGE: edge }, ...options });
  const shapes = ({ main }) =>
    Promise.all(main.map(async (one) => [one.thread.type, await patchWidthsOf(one)]));

  const created = await paste('308');
  const continued = await paste('420', { continued: true });
  const refused = await paste('364', {
    continued: true,
    reject: ({ thread }) => (thread.type === 'continue' ? { status: 404 } : undefined),
  });
  expect(await shapes(created)).toEqual([['create', [308]]]);
  expect(await shapes(continued)).toEqual([['continue', [420]]]);
  expect(await shapes(refused)).toEqual([
    ['continue', [364]],
    ['create', [308, 420, 364]],
  ]);

  const cwd = join(sandbox.project, 'packages');
  mkdirSync(cwd);
  const forked = await runClaude(sandbox, {
    cwd,
    args: [...MOD, '--resume', refused.transcript, '--fork-session'],
  });
  expect(digestsOf(forked.last)).toEqual(digestsOf(refused.last));

  for (const path of [folderOf(refused), refused.transcript]) rmSync(path, { recursive: true });
  const orphaned = await runClaude(sandbox, { cwd, args: MOD, continued: true });
  expect(digestsOf(orphaned.last)).toEqual(digestsOf(refused.last));
});

test('the record of sent pastes that version 0.1.0 wrote gives the requests that it gave', async () => {
  const sandbox = await createSandbox();
  const fixture = join(import.meta.dirname, 'fixtures', 'sent-v1');
  const read = (name) => JSON.parse(readFileSync(join(fixture, name), 'utf8'));
  const [, session] = /^([\w-]+)\//.exec(read('imagegate/sent-v1.json')[0].file);
  const paste = join(fixture, 'paste.png');

  // The transcript keeps the pastes themselves, with the mod or without.
  await runClaude(sandbox, { pastes: [paste], args: ['--session-id', session] });
  const bare = await runClaude(sandbox, { pastes: [paste, paste], continued: true });
  expect(basename(folderOf(bare))).toBe(session);
  cpSync(join(fixture, 'imagegate'), join(folderOf(bare), 'imagegate'), { recursive: true });

  const { last } = await runClaude(sandbox, { args: MOD, continued: true });
  const gated = last.messages
    .flatMap(({ content }) => content)
    .filter(({ type, text }) => type === 'image' || text?.startsWith('[imagegate'));
  expect(gated).toEqual(read('requested.json'));
});
