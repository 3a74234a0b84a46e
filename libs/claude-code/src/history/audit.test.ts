import { card, screenshot } from '@imagegate/gateway/fixtures';
import { DEFAULT_POLICY } from '@imagegate/gateway/policy';
import { compaction, imageBlock, prompt, reply, result, saved } from '@imagegate/transcript/fixtures';
import { expect, test } from 'vitest';
import { auditTranscripts } from './index.ts';

/** 50 × 30 patches. */
const shot = await screenshot({ width: 1400, height: 840 });
const SHOT_TOKENS = 1500;

const usage = { input_tokens: 900, cache_read_input_tokens: 9000, output_tokens: 100 };

const audit = (paths, settings = {}) =>
  auditTranscripts(paths, { policy: { ...DEFAULT_POLICY, ...settings }, cwd: '/' });

const call = (name) => reply('m1', usage, [{ type: 'tool_use', id: 'call', name, input: {} }]);

const SESSION = [
  prompt('ViewSettings'),
  reply('m1', { ...usage, output_tokens: 1 }),
  call('Read'),
  result('call', shot),
  reply('m2', usage),
  reply('m3', usage),
  compaction(),
  reply('m4', usage),
];

test('an image is paid for in each request until a compaction', async () => {
  const report = await audit([saved(SESSION)]);
  expect(report).toMatchObject({
    requests: 4,
    allTokens: 40_000,
    images: 1,
    tokens: SHOT_TOKENS,
    ways: { read: { images: 1 } },
  });
  expect(report.carried).toEqual({ tokens: 2 * SHOT_TOKENS, gatedTokens: 2 * report.gatedTokens });
  expect(report.gatedTokens).toBeLessThan(SHOT_TOKENS / 3);
});

test('history that a fork repeats counts once', async () => {
  const report = await audit([saved(SESSION), saved([...SESSION.slice(0, 6), reply('forked', usage)])]);
  expect(report).toMatchObject({
    transcripts: 2,
    requests: 5,
    images: 1,
    carried: { tokens: 3 * SHOT_TOKENS },
  });
});

test('nothing is saved on a small image, or on one that a rule lets through', async () => {
  const path = saved([prompt([imageBlock(await card())]), call('mcp__desk__click'), result('call', shot)]);
  const { ways } = await audit([path], { rules: [{ tool: 'mcp__desk__*', mode: 'off' }] });
  expect(ways).toEqual({
    paste: { images: 1, tokens: 54, gatedTokens: 54 },
    mcp: { images: 1, tokens: SHOT_TOKENS, gatedTokens: SHOT_TOKENS },
  });
});

test('a damaged image or a bad file is named, and the rest is still counted', async () => {
  const [damaged, junk] = [saved([{ ...result('call', 50), uuid: 'own' }]), saved('Dear diary')];
  const report = await audit([damaged, junk, saved(SESSION)]);
  expect(report).toMatchObject({ transcripts: 2, images: 1, damaged: [damaged], skipped: [{ path: junk }] });
});
