import { screenshot } from '@imagegate/gateway/fixtures';
import { clearStore } from '@imagegate/gateway/store';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { hookInput } from '../../src/frontends.ts';
import { DESCRIPTION } from '../../src/index.ts';
import { createRig } from './rig.ts';

const PROCESSES = 32;

async function inputs({ sandbox }, images) {
  const paths = await Promise.all(
    Array.from({ length: images }, async (_, seed) =>
      sandbox.write(`${seed}.png`, await screenshot({ width: 1400, height: 900, seed })),
    ),
  );
  return Array.from({ length: PROCESSES }, (_, at) =>
    hookInput(paths[at % images], { session_id: 's', tool_use_id: `call${at}` }),
  );
}

test.each([1, 32])(
  '32 hooks at once on %i images: each is counted once, and nothing is corrupt',
  async (images) => {
    const rig = await createRig();
    const runs = await Promise.all((await inputs(rig, images)).map((input) => rig.hook(input)));
    expect(new Set(runs.map(({ pictures }) => pictures[0].toString('base64'))).size).toBe(images);
    expect(rig.ledger()).toHaveLength(PROCESSES);
    for (const shelf of ['originals', 'views']) {
      const folder = join(rig.store.directory, shelf);
      const sound = readdirSync(folder).map((name) =>
        createHash('sha256')
          .update(readFileSync(join(folder, name)))
          .digest('hex')
          .startsWith(name.replace('img_', '')),
      );
      expect(sound).toEqual(Array(images).fill(true));
    }
  },
);

test.each([1, 8])('32 hooks at once on %i images: one Haiku call for each', async (images) => {
  const rig = await createRig();
  const { haiku } = rig.sandbox.api.play({});
  const runs = await Promise.all(
    (await inputs(rig, images)).map((input) => rig.hook(input, { IMAGEGATE_MODE: 'proxy' })),
  );
  expect(runs.filter(({ stdout }) => stdout.includes(DESCRIPTION))).toHaveLength(PROCESSES);
  expect(haiku).toHaveLength(images);
});

test('every image arrives while the store is being emptied', async () => {
  const rig = await createRig();
  const all = await inputs(rig, 4);
  const clearing = setInterval(() => clearStore(rig.store), 5);
  onTestFinished(() => clearInterval(clearing));
  const runs = await Promise.all(all.map((input) => rig.hook(input)));
  expect(runs.filter(({ code, arrives }) => code === 0 && arrives)).toHaveLength(PROCESSES);
});
