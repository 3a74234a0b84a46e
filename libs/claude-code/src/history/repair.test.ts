import { card, photo, screenshot, sharp } from '@imagegate/gateway/fixtures';
import { DEFAULT_POLICY as policy } from '@imagegate/gateway/policy';
import { imageBlock, prompt, reply, result, saved } from '@imagegate/transcript/fixtures';
import { readFileSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyRepair, planRepair } from './index.ts';

const plain = (width, height) =>
  sharp({ create: { width, height, channels: 3, background: '#48c' } })
    .png()
    .toBuffer();

async function repaired(rows, all?) {
  const path = saved(rows);
  utimesSync(path, 0, 0);
  const plan = await planRepair(path, { policy, all });
  await applyRepair(plan);
  const [block] = JSON.parse(readFileSync(path, 'utf8').split('\n')[0]).message.content[0].content;
  const image = block.source && Buffer.from(block.source.data, 'base64');
  return { ...plan, block, image, left: (await planRepair(path, { policy, all })).findings };
}

test.each([
  ['an empty image', async () => Buffer.alloc(0), 'drop', /empty/],
  ['an error page', async () => Buffer.from('<html>404</html>'), 'drop', /undecodable/],
  ['a truncated PNG', async () => (await card()).subarray(0, 200), 'drop', /undecodable/],
  ['a JPEG called PNG', () => card('jpeg'), 'relabel', /JPEG/],
  ['a BMP', () => card('bmp'), 're-encode', /BMP/],
  ['9000 px', () => plain(9000, 40), 're-encode', /8000 px/],
  ['6 MB', async () => Buffer.concat([await card(), Buffer.alloc(6e6)]), 're-encode', /5 MB/],
])('mends %s in one go', async (_, make, action, reason) => {
  const { findings, left, block } = await repaired([result('call', await make())]);
  expect(findings).toMatchObject([{ action, reason: expect.stringMatching(reason), lines: [1] }]);
  expect(block.type).toBe(action === 'drop' ? 'text' : 'image');
  expect(left).toEqual([]);
});

test('relabelling keeps the bytes', async () => {
  const jpeg = await card('jpeg');
  const { block } = await repaired([result('call', jpeg)]);
  expect(block).toEqual(imageBlock(jpeg, 'image/jpeg'));
});

test.each([
  [19, []],
  [20, ['re-encode']],
])('beside %i others, a 2400 px image needs %j', async (count, actions) => {
  const others = Array(count).fill(imageBlock(await card()));
  const { findings } = await repaired([result('call', await plain(2400, 40)), prompt(others), reply('m')]);
  expect(findings.map((finding) => finding.action)).toEqual(actions);
});

test.each([
  ['screenshot', () => screenshot({ width: 1500, height: 900 }), 'image/png'],
  ['photograph', () => photo({ width: 1500, height: 900 }), 'image/jpeg'],
])('shrinking scales a %s once, and leaves a small image alone', async (_, make, type) => {
  const { findings, image, left } = await repaired(
    [result('a', await make(), type), result('b', await card())],
    'shrink',
  );
  const { width, height } = await sharp(image).metadata();
  expect(findings).toHaveLength(1);
  expect(width).toBeLessThan(1300);
  expect(width / height).toBeCloseTo(1500 / 900, 1);
  expect(left).toEqual([]);
});

test('dropping takes sound images too', async () => {
  expect((await repaired([result('call', await card())], 'drop')).block.text).toContain('removed');
});

test('refuses a file that is no transcript', async () => {
  await expect(planRepair(saved('Dear diary\n'), { policy })).rejects.toMatchObject({
    code: 'not-a-transcript',
  });
});

test('names the lines that it could not examine', async () => {
  const { warning } = await planRepair(saved('{"type":"user"}\n\n{"type":\n{,}'), { policy });
  expect(warning).toBe('Line 3 and 1 more are not JSON and were skipped.');
});
