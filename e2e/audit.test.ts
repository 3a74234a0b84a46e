import { card } from '@imagegate/gateway/fixtures';
import { imageBlock, jsonLines, prompt, reply } from '@imagegate/transcript/fixtures';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox } from './src/index.ts';

test('audit says so when there are no transcripts, or images are under 1% of their tokens', async () => {
  const sandbox = await createSandbox();
  const env = { CLAUDE_CONFIG_DIR: join(sandbox.root, 'moved') };
  expect(await sandbox.cli(['audit'], { env })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('No transcripts'),
  });

  const rows = [prompt([imageBlock(await card())]), reply('m', { input_tokens: 54_000 })];
  sandbox.write(
    join(env.CLAUDE_CONFIG_DIR, 'projects', 'app', 'session.jsonl'),
    `${jsonLines(rows)}{"half":`,
  );
  const { code, stdout, stderr } = await sandbox.cli(['audit'], { env });
  expect(stdout).toMatch(/Pasted +1 +54 [^]*0\.1% of all 54,000[^]*under 1%/);
  expect([code, stderr]).toEqual([0, expect.stringContaining('Line 3 is not JSON')]);
});

test.each(['audit', 'repair'])('%s refuses what is no transcript, in one line', async (command) => {
  const sandbox = await createSandbox();
  sandbox.write('notes.json', ['not', 'a', 'transcript']);
  for (const name of ['notes.json', 'missing.jsonl'])
    expect(await sandbox.cli([command, name])).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^imagegate: .+\n$/),
    });
});
