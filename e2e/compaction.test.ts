import { screenshot } from '@imagegate/gateway/fixtures';
import { expect, test } from 'vitest';
import { hookedSandbox } from './src/hooked-sandbox.ts';
import { createSandbox, imagesOf, read, runClaude, textOf, TRANSCRIPT_DELAY_MS } from './src/index.ts';
import { MOD } from './src/mod.ts';

test.each([
  ['hook', hookedSandbox, []],
  ['mod', createSandbox, MOD],
])('through the %s, the result that outlives a compaction is a whole view', async (_, open, args) => {
  const sandbox = await open();
  const page = sandbox.write('page.png', await screenshot({ width: 1200, height: 800 }));
  const { main, last } = await runClaude(sandbox, {
    args,
    model: 'claude-sonnet-4-6',
    delayMs: TRANSCRIPT_DELAY_MS,
    turns: [
      read(page),
      { ...read(page), inputTokens: 185_000 },
      'The summary: the user is looking at a page.',
    ],
  });
  expect(textOf(last)).toContain('continued from a previous conversation');
  expect(imagesOf(last)).toEqual(imagesOf(main[1]));
  expect(textOf(last)).not.toContain('not sent again');
});
