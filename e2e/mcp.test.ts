import { card, screenshot, sharp } from '@imagegate/gateway/fixtures';
import { expect, test } from 'vitest';
import { openMcp } from './src/frontends.ts';
import {
  bash,
  createSandbox,
  DESCRIPTION,
  imagesOf,
  read,
  resultsOf,
  runClaude,
  textOf,
  TRANSCRIPT_DELAY_MS,
} from './src/index.ts';

const tool = (name, input) => ({ name: `mcp__imagegate__${name}`, input });
const firstId = (request) => /img_[0-9a-f]+/.exec(textOf(resultsOf(request)[0]))[0];
const pixelsOf = (image) => image.removeAlpha().raw().toBuffer();

async function installed(...frontends) {
  const sandbox = await createSandbox();
  for (const frontend of frontends)
    expect(await sandbox.cli(['install', frontend, '--yes'])).toMatchObject({ code: 0 });
  return sandbox;
}

test("the built server answers the SDK's client, and a decoder's complaints stay off its stdout", async () => {
  const sandbox = await createSandbox();
  const { client } = await openMcp(sandbox);
  const errors = [];
  client.onerror = (error) => errors.push(error);
  const heic = await card('heic');
  const view = (name, bytes) =>
    client.callTool({ name: 'view', arguments: { path: sandbox.write(name, bytes) } });
  expect(await view('whole.heic', heic)).toMatchObject({
    content: [{ type: 'image', mimeType: 'image/png' }, { type: 'text' }],
  });
  expect(await view('cut.heic', heic.subarray(0, -60))).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('cut short') }],
  });
  expect(errors).toEqual([]);
});

test('a note offers zoom, which shows the pixels of a file that has since been overwritten', async () => {
  const sandbox = await installed('hook', 'mcp');
  const original = await screenshot();
  const path = sandbox.write('shot.png', original);
  const region = { left: 700, top: 300, width: 420, height: 140 };
  const { last, haiku } = await runClaude(sandbox, {
    args: ['--allowedTools', 'mcp__imagegate', 'Bash'],
    turns: [
      read(path),
      bash('echo gone > shot.png'),
      (request) => tool('zoom', { id: firstId(request), ...region }),
      (request) =>
        tool('ask', { id: firstId(request), question: 'What does the third line say?', ...region }),
    ],
  });
  const [viewed, , zoomed, asked] = resultsOf(last);
  expect(textOf(last)).toContain('Full detail: mcp__imagegate__zoom.');
  expect(imagesOf(viewed)).toHaveLength(1);
  expect(
    (await pixelsOf(sharp(imagesOf(zoomed)[0]))).equals(await pixelsOf(sharp(original).extract(region))),
  ).toBe(true);
  expect([imagesOf(asked), textOf(asked)]).toEqual([[], expect.stringContaining(DESCRIPTION)]);
  expect(textOf(haiku[0])).toContain('What does the third line say?');
});

test("the server's pictures count toward the budget, and its path tools need permission", async () => {
  const sandbox = await installed('hook', 'mcp');
  const [first, second, third] = await Promise.all(
    [1, 2, 3].map(async (seed) =>
      sandbox.write(`${seed}.png`, await screenshot({ width: 1200, height: 800 + seed, seed })),
    ),
  );
  const { last } = await runClaude(sandbox, {
    args: ['--allowedTools', 'mcp__imagegate__view'],
    env: { IMAGEGATE_BUDGET_IMAGES: '1' },
    delayMs: TRANSCRIPT_DELAY_MS,
    turns: [
      tool('view', { path: first }),
      read(second),
      tool('view', { path: third }),
      tool('compare', { before: first, after: second }),
    ],
  });
  const results = resultsOf(last);
  expect(results.map((result) => imagesOf(result).length)).toEqual([1, 0, 0, 0]);
  expect(results.slice(1).map(textOf)).toEqual([
    expect.stringContaining(DESCRIPTION),
    expect.stringContaining(DESCRIPTION),
    expect.stringContaining('permission'),
  ]);
});
