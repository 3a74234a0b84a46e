// What the mod adds to a turn of the real Claude Code, timed at the stand-in API.
import { readFileSync } from 'node:fs';
import { imagesOf, textOf } from '../e2e/src/requests.ts';
import { MOD } from '../e2e/src/mod.ts';
import { runClaude, type ClaudeOptions } from '../e2e/src/run-claude.ts';
import { createSandbox, type Sandbox } from '../e2e/src/sandbox.ts';
import { read, type ToolCall } from '../e2e/src/script.ts';

const SAMPLES = 7;

/** Left out of the median: they start the worker and warm both programs up. */
const WARM_UPS = 2;

const EARLIER_IMAGES = 60;

interface Scene extends ClaudeOptions {
  readonly call: (turn: number) => ToolCall;
  readonly images: number;
}

/** The median time from the API's tool call to the request that answers it. */
async function turnMs(setUp: (sandbox: Sandbox) => Scene, withMod: boolean): Promise<number> {
  let cleanUp = async () => {};
  const sandbox = await createSandbox((work) => (cleanUp = work));
  try {
    const { call, images, ...options } = setUp(sandbox);
    const calls = Array.from({ length: WARM_UPS + SAMPLES }, (_, turn) => call(turn));
    const times: number[] = [];
    const turns = [...calls, 'done'].map((reply) => () => (times.push(performance.now()), reply));
    const { last } = await runClaude(sandbox, { ...options, turns, args: withMod ? MOD : [] });
    const [sent, notes] = [imagesOf(last).length, textOf(last).split('[imagegate img_').length - 1];
    if (notes !== (withMod ? images : 0) || (withMod && sent !== images))
      throw new Error(`Expected ${images} images, and found ${sent} with ${notes} notes.`);
    const gaps = times.slice(1).map((time, turn) => time - (times[turn] ?? 0));
    return gaps.slice(WARM_UPS).sort((a, b) => a - b)[Math.floor(SAMPLES / 2)] ?? Number.NaN;
  } finally {
    await cleanUp();
  }
}

const addedMs = async (setUp: (sandbox: Sandbox) => Scene): Promise<number> =>
  (await turnMs(setUp, true)) - (await turnMs(setUp, false));

/** Both figures are multiples of `baselineMs`. One is negative where the smaller request saves more time than the mod takes. */
export async function benchMod(
  baselineMs: number,
  screenshotPath: string,
): Promise<{ warmImage: number; sixtyEarlier: number }> {
  const screenshot = readFileSync(screenshotPath);
  const warmImage = await addedMs((sandbox) => ({
    // A byte after the PNG's end makes each a new image to the store, and without deltas each is drawn in full.
    call: (turn) => read(sandbox.write(`${turn}.png`, Buffer.concat([screenshot, Buffer.of(turn)]))),
    env: { IMAGEGATE_DELTAS: 'off' },
    images: WARM_UPS + SAMPLES,
  }));
  const sixtyEarlier = await addedMs((sandbox) => ({
    pastes: Array.from({ length: EARLIER_IMAGES }, () => screenshotPath),
    call: (turn) => read(sandbox.write(`${turn}.txt`, 'A line of text.')),
    images: EARLIER_IMAGES,
  }));
  return { warmImage: warmImage / baselineMs, sixtyEarlier: sixtyEarlier / baselineMs };
}
