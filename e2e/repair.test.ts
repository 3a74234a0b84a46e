import { card, screenshot } from '@imagegate/gateway/fixtures';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox, imagesOf, read, runClaude, textOf, TRANSCRIPT_DELAY_MS } from './src/index.ts';
import { tokensOf } from './src/pictures.ts';

const JUNK = Buffer.from('This was a picture once.');

/** Claude Code recovers from "Could not process image", but not from a gateway's own wording. */
const reject = (request) =>
  imagesOf(request).some((image) => image.equals(JUNK))
    ? { status: 400, message: 'Unreadable attachment' }
    : undefined;

test('a session that is stuck on a 400 resumes after repair', async () => {
  const sandbox = await createSandbox();
  const [sound, pasted, mentioned, opened] = await Promise.all(
    [1, 2, 3, 4].map((seed) => screenshot({ width: 300, height: 200, seed })),
  );
  sandbox.write('mentioned.png', mentioned);
  const { transcript } = await runClaude(sandbox, {
    prompt: 'Compare with @mentioned.png',
    pastes: [sandbox.write('pasted.png', pasted)],
    turns: [[read(sandbox.write('sound.png', sound)), read(sandbox.write('opened.png', opened))]],
  });
  const broken = [pasted, mentioned, opened].reduce(
    (text, image) => text.replaceAll(image.toString('base64'), JUNK.toString('base64')),
    readFileSync(transcript, 'utf8'),
  );
  writeFileSync(transcript, broken);
  const resume = () => runClaude(sandbox, { continued: true, reject, turns: ['Back again.'] });
  expect((await resume()).stdout).toContain('Unreadable attachment');
  expect((await resume()).code).toBe(1);

  const stuck = readFileSync(transcript, 'utf8');
  const preview = await sandbox.cli(['repair', basename(transcript, '.jsonl')]);
  expect(preview.stdout).toMatch(/replace with a note +undecodable[^]*prompt cache[^]*--yes/);
  expect(readFileSync(transcript, 'utf8')).toBe(stuck);

  const { backup } = JSON.parse((await sandbox.cli(['repair', transcript, '--yes', '--json'])).stdout);
  expect(readFileSync(backup, 'utf8')).toBe(stuck);
  expect(readFileSync(transcript, 'utf8')).not.toContain(JUNK.toString('base64'));

  const { code, stdout, last } = await resume();
  expect([code, stdout]).toEqual([0, expect.stringContaining('Back again.')]);
  expect(imagesOf(last)).toEqual([sound]);
  expect(textOf(last).match(/an image was removed/g)).toHaveLength(3);
});

test('audit counts what Claude Code sent, and --shrink saves it once the session has ended', async () => {
  const sandbox = await createSandbox();
  const model = 'claude-opus-4-7';
  const shot = sandbox.write('shot.png', await screenshot({ width: 1800, height: 1000 }));
  let whileRunning;
  const tryRepair = async () => {
    const { heaviest } = JSON.parse((await sandbox.cli(['audit', '--json'])).stdout);
    whileRunning = await sandbox.cli(['repair', heaviest[0].path, '--shrink', '--yes']);
    return 'Seen.';
  };
  const before = await runClaude(sandbox, {
    model,
    pastes: [sandbox.write('card.png', await card())],
    delayMs: TRANSCRIPT_DELAY_MS,
    turns: [read(shot), tryRepair],
  });
  expect(whileRunning).toMatchObject({ code: 1, stderr: expect.stringContaining('has this session open') });

  const audit = JSON.parse((await sandbox.cli(['audit', '--json'])).stdout);
  expect(audit).toMatchObject({ requests: 2, images: 2, tokens: await tokensOf(imagesOf(before.last)) });
  expect(Object.keys(audit.ways)).toEqual(['read', 'paste']);
  expect(audit.gatedTokens).toBeLessThan(audit.tokens / 2);

  await sandbox.cli(['repair', before.transcript, '--shrink', '--yes']);
  const after = await runClaude(sandbox, { model, continued: true });
  expect(imagesOf(after.last)).toHaveLength(2);
  expect(await tokensOf(imagesOf(after.last))).toBeLessThan(audit.tokens / 2);
  // Neither command made a store or a ledger.
  expect(readdirSync(sandbox.home, { recursive: true }).map((path) => basename(path))).not.toContain(
    'imagegate',
  );
});
