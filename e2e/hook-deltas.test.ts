import { drawing, screenshot, sharp } from '@imagegate/gateway/fixtures';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { hookedSandbox } from './src/hooked-sandbox.ts';
import {
  createSandbox,
  delegate,
  hasTmux,
  imagesOf,
  mcpImage,
  openClaude,
  read,
  resultsOf,
  runClaude,
  scriptedMcp,
  textOf,
  TRANSCRIPT_DELAY_MS,
} from './src/index.ts';
import { tokensOf } from './src/pictures.ts';

let cleanUp, sandbox, page;
beforeAll(async () => {
  sandbox = await hookedSandbox((finish) => (cleanUp = finish));
  page = sandbox.write('page.png', await screenshot({ width: 1200, height: 800 }));
});
afterAll(() => cleanUp());

const delayMs = TRANSCRIPT_DELAY_MS;

const countsIn = (request) => resultsOf(request).map((result) => imagesOf(result).length);

/** Ten colours that the page doesn't have, far enough apart to survive any encoding. */
const COLOURS = [
  [255, 0, 0],
  [0, 200, 0],
  [255, 0, 255],
  [255, 200, 0],
  [0, 220, 200],
  [140, 0, 0],
  [120, 0, 220],
  [255, 110, 0],
  [150, 255, 0],
  [255, 0, 130],
];

async function shows(image, colour) {
  const pixels = await sharp(image).removeAlpha().toColourspace('srgb').raw().toBuffer();
  let count = 0;
  for (let at = 0; at < pixels.length; at += 3)
    if (colour.every((level, channel) => Math.abs(pixels[at + channel] - level) < 20)) count++;
  return count > 50;
}

test('ten Retina screenshots with one small change each cost under 20%, and every change is visible', async () => {
  const model = 'claude-opus-4-7';
  const base = await screenshot();
  const badges = COLOURS.map(
    (colour, index) =>
      `<rect x="${700 + 210 * index}" y="${200 + 160 * index}" width="90" height="40" fill="rgb(${colour.join()})"/>`,
  );
  const frames = await Promise.all(
    badges.map(async (_, index) => {
      const input = await drawing(3024, 1964, badges.slice(0, index + 1).join(''))
        .png()
        .toBuffer();
      return sharp(base).composite([{ input }]).removeAlpha().png().toBuffer();
    }),
  );
  const mcp = scriptedMcp(sandbox, { shot: frames.map((frame) => ({ content: [mcpImage(frame)] })) });
  const { last } = await runClaude(sandbox, {
    model,
    delayMs,
    args: mcp.args,
    turns: frames.map(() => mcp.call('shot')),
  });

  const bare = await createSandbox();
  const alone = await runClaude(bare, { model, turns: [read(bare.write('shot.png', frames[0]))] });
  const results = resultsOf(last);
  const notes = results.flatMap((result) => textOf(result).match(/^\[imagegate.*$/gm)).join('');
  const cost = (await tokensOf(imagesOf(last))) + notes.length / 3;
  expect(cost).toBeLessThan(0.2 * frames.length * (await tokensOf(imagesOf(alone.last))));

  expect(await shows(base, COLOURS[1])).toBe(false);
  const visible = await Promise.all(
    COLOURS.map((colour, index) => shows(imagesOf(results[index])[0], colour)),
  );
  expect(visible).toEqual(COLOURS.map(() => true));
});

test('an identical image is one line, unless it is asked for again or has left the context', async () => {
  const first = await runClaude(sandbox, {
    delayMs,
    turns: [read(page), read(page), read(page), delegate('Look for yourself')],
    subagents: { 'Look for yourself': [read(page), read(page)] },
  });
  expect(countsIn(first.last)).toEqual([1, 0, 1, 0]);
  expect(textOf(resultsOf(first.last)[1])).toContain('identical pixel for pixel');
  expect(countsIn(first.subagent.at(-1))).toEqual([1, 0]);

  const again = { continued: true, delayMs, turns: [read(page)] };
  const resumed = await runClaude(sandbox, again);
  expect(countsIn(resumed.last)).toEqual([1, 0, 1, 0, 0]);

  // A whole view comes last, so that what follows is not a case of asking again.
  await runClaude(sandbox, again);
  await runClaude(sandbox, { continued: true, prompt: '/compact' });
  const compacted = await runClaude(sandbox, again);
  expect(countsIn(compacted.last)).toEqual([1]);
});

test('the results of parallel calls all stay in context, also after a resume', async () => {
  const paths = await Promise.all(
    [1, 2, 3].map(async (seed) =>
      sandbox.write(`${seed}.png`, await screenshot({ width: 900 + seed, height: 500, seed })),
    ),
  );
  const options = { delayMs, turns: [paths.map((path) => read(path))] };
  await runClaude(sandbox, options);
  const { last } = await runClaude(sandbox, { ...options, continued: true });
  expect(countsIn(last)).toEqual([1, 1, 1, 0, 0, 0]);
});

test.skipIf(!hasTmux)('after a rewind or /clear, the whole view is sent again', async () => {
  const terminal = await openClaude(sandbox);
  const look = async (answer, start) => {
    const { main } = sandbox.api.play({ delayMs, turns: [read(page), answer] });
    await start();
    await terminal.waitFor(answer);
    return countsIn(main.at(-1));
  };
  sandbox.api.play({ turns: ['Ready.'] });
  await terminal.submit('Hello there');
  await terminal.waitFor('Ready.');
  expect(await look('First look.', () => terminal.submit('Check the page'))).toEqual([1]);

  await terminal.submit('/rewind');
  await terminal.waitFor('(current)');
  terminal.press('Up');
  await terminal.waitFor(/❯ Check the page[^]*\(current\)/);
  terminal.press('Enter');
  await terminal.waitFor('Restore conversation');
  terminal.press('Enter');
  await terminal.waitFor(/^(?![^]*(?:First look|Restore conversation))[^]*Check the page/);
  expect(await look('Second look.', () => terminal.press('Enter'))).toEqual([1]);

  await terminal.submit('/clear');
  await terminal.waitFor(/^(?![^]*Second look)/);
  expect(await look('Third look.', () => terminal.submit('Once more'))).toEqual([1]);
});
