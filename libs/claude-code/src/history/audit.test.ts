import { card, screenshot, sharp } from '@imagegate/gateway/fixtures';
import { DEFAULT_POLICY } from '@imagegate/gateway/policy';
import {
  attachment,
  compaction,
  imageBlock,
  prompt,
  reply,
  result,
  saved,
} from '@imagegate/transcript/fixtures';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { auditTranscripts } from './index.ts';

/** 50 × 30 patches. */
const shot = await screenshot({ width: 1400, height: 840 });
const SHOT_TOKENS = 1500;

const usage = { input_tokens: 900, cache_read_input_tokens: 9000, output_tokens: 100 };

const audit = (paths, settings = {}) =>
  auditTranscripts(paths, { policy: { ...DEFAULT_POLICY, ...settings }, cwd: '/' });

const call = (name, input = {}) => reply('m1', usage, [{ type: 'tool_use', id: 'call', name, input }]);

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

test('an image that Claude Code shrank is priced from its file, or dearly once that is gone', async () => {
  const copy = await sharp(shot).resize(1000).toBuffer();
  const note = prompt('[Image: original 1400x840, displayed at 1000x600. Multiply coordinates by 1.40.]');
  const auditOf = (file_path) => audit([saved([call('Read', { file_path }), result('call', copy), note])]);
  const [kept, gone] = [
    await auditOf(saved(shot, 'shot.png')),
    await auditOf(saved(await card(), 'shot.png')),
  ];
  expect(kept).toMatchObject({ guessed: 0, gatedTokens: (await audit([saved(SESSION)])).gatedTokens });
  expect(gone.guessed).toBe(1);
  expect(gone.gatedTokens).toBeGreaterThan(kept.gatedTokens);
});

test("a full page's strip is priced as the slices that it would become", async () => {
  const strip = await sharp(shot).resize(100, 700, { fit: 'fill' }).toBuffer();
  const note = prompt(
    '[Image: source: /gone/1.png, original 1280x9000, displayed at 100x700. Multiply by 12.8.]',
  );
  const report = await audit([saved([prompt([imageBlock(strip)]), note])]);
  expect(report.gatedTokens).toBeGreaterThanOrEqual(DEFAULT_POLICY.imageTokens);
});

const NOTE = '"a.png": [imagegate img_0123456789ab: original 2800x1680.]';

test.each([
  [
    "the hook's Read",
    [call('Read'), result('call', shot), attachment({ toolUseID: 'call', content: [NOTE] })],
  ],
  [
    "the mod's Read",
    [call('Read'), result('call', shot), attachment({ toolUseID: 'call-context', content: [NOTE] })],
  ],
  [
    'a mention',
    [attachment({ filename: '/s/tool-results/view-0123456789ab.png', content: imageBlock(shot) })],
  ],
  ['a zoom', [call('mcp__imagegate__zoom'), result('call', shot)]],
])('nothing more is forecast for %s that passed the gate', async (_, rows) => {
  expect(await audit([saved(rows)])).toMatchObject({
    alreadyGated: 1,
    tokens: SHOT_TOKENS,
    gatedTokens: SHOT_TOKENS,
  });
});

test('an inline paste counts as what the mod sent for it', async () => {
  const path = saved([prompt([imageBlock(shot)]), reply('m', usage)]);
  const folder = join(dirname(path), 'session', 'imagegate');
  const row = {
    print: `${shot.toString('base64').length}-5291c6f3`,
    place: '0.1',
    file: 'session/imagegate/a.json',
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'sent-v1.json'), JSON.stringify([row]));
  writeFileSync(
    join(folder, 'a.json'),
    JSON.stringify({ blocks: [imageBlock(await card()), { text: 'six by' }] }),
  );
  expect(await audit([path])).toMatchObject({
    alreadyGated: 1,
    tokens: 56,
    gatedTokens: 56,
    carried: { tokens: 56 },
  });
});
