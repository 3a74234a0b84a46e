import { card, cardImage } from '@imagegate/gateway/fixtures';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSandbox } from './src/index.ts';

test('an id from one command serves the others after its file has changed', async () => {
  const sandbox = await createSandbox();
  const json = async (...args) => JSON.parse((await sandbox.cli([...args, '--json'])).stdout);
  sandbox.write('shot.png', await card());
  const { id, colour } = await json('inspect', 'shot.png', '--at', '32,22');
  expect(colour).toBe('#d02020');

  const dots = [30, 180].map((left) => ({
    input: { create: { width: 9, height: 9, channels: 3, background: '#000' } },
    left,
    top: 20,
  }));
  sandbox.write('shot.png', await cardImage().composite(dots).png().toBuffer());
  const [viewed, zoomed, compared] = await Promise.all([
    json('view', id),
    json('zoom', id, '--region', '30,20,16,16'),
    json('compare', id, 'shot.png', '--ignore', '170,10,30,30'),
  ]);
  expect(viewed).toMatchObject({ id, original: { width: 240 } });
  expect(zoomed.pictures).toMatchObject([{ width: 256, height: 256 }]);
  expect(compared).toMatchObject({ identical: false, changes: [{ region: { left: 30, top: 20 } }] });
  expect([zoomed, compared].map(({ pictures }) => existsSync(pictures[0].path))).toEqual([true, true]);
});

test('wrong usage exits 2 and a refusal 1, each with its cause', async () => {
  const sandbox = await createSandbox();
  expect(
    await Promise.all([sandbox.cli(['inspect', 'a.png']), sandbox.cli(['zoom', 'img_00'])]),
  ).toMatchObject([
    { code: 2, stderr: expect.stringContaining('--at') },
    { code: 1, stderr: expect.stringContaining('expired') },
  ]);
});
