import { textTokens } from '@imagegate/gateway';
import { photo, screenshot } from '@imagegate/gateway/fixtures';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hookedSandbox } from '../src/hooked-sandbox.ts';
import { createSandbox, imagesOf, read, runClaude, textOf } from '../src/index.ts';
import { tokensOf } from '../src/pictures.ts';

/** A folder of up to 100 images to use in place of the generated ones. */
const FOLDER = process.env.AUDIT_IMAGES;

/** The API takes what Claude Code sends to this model without resizing it. */
const model = 'claude-opus-4-7';

const NOTES = /<system-reminder>\n[^\n]*additional context: [^]*?<\/system-reminder>/g;

const images = FOLDER
  ? readdirSync(FOLDER)
      .filter((name) => /\.(png|jpe?g|webp)$/i.test(name))
      .map((name) => [name, readFileSync(join(FOLDER, name))])
  : Object.entries({
      'retina.png': await screenshot(),
      'dense.png': await screenshot({ width: 3840, height: 2160, textSize: 16 }),
      'page.png': await screenshot({ width: 1200, height: 6000, textSize: 16 }),
      'small.png': await screenshot({ width: 900, height: 500, textSize: 14 }),
      'photo.jpg': await photo(),
    });

/** Reads every image, and counts the tokens of the pictures and notes that reach the API. */
async function readAll(sandbox) {
  const paths = images.map(([name, bytes]) => sandbox.write(name, bytes));
  const { last, transcript } = await runClaude(sandbox, {
    model,
    env: { IMAGEGATE_MODE: 'direct', IMAGEGATE_DELTAS: 'off' },
    turns: paths.map((path) => read(path)),
  });
  const notes = textOf(last).match(NOTES) ?? [];
  return { paths, transcript, tokens: (await tokensOf(imagesOf(last))) + textTokens(notes.join('')) };
}

test('audit promises no more than the gate then saves', { timeout: 1_200_000 }, async () => {
  const bare = await createSandbox();
  const alone = await readAll(bare);
  const gated = await readAll(await hookedSandbox());
  const audit = async () => JSON.parse((await bare.cli(['audit', '--json', alone.transcript])).stdout);
  const withFiles = await audit();
  for (const path of alone.paths) rmSync(path);
  const withoutFiles = await audit();

  const row = (tokens) => ({ tokens, saved: `${(100 - (100 * tokens) / alone.tokens).toFixed(1)}%` });
  console.table({
    'Claude Code alone': row(alone.tokens),
    'with the hook': row(gated.tokens),
    'forecast, files kept': row(withFiles.gatedTokens),
    'forecast, files gone': row(withoutFiles.gatedTokens),
  });
  expect(withFiles.tokens).toBe(alone.tokens);
  expect(withFiles.gatedTokens).toBeGreaterThanOrEqual(gated.tokens);
  expect(withoutFiles.gatedTokens).toBeGreaterThanOrEqual(gated.tokens);
});
