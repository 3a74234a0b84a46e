import { card, screenshot } from '@imagegate/gateway/fixtures';
import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hookInput } from '../../src/frontends.ts';
import { createRig, fault } from './rig.ts';

const bytes = await screenshot({ width: 1400, height: 900 });
const LONG = { timeout: 900_000 };

/** Strikes at one point after another until a run gets through untouched, and returns how many were struck. */
async function atEveryPoint(attempt) {
  let at = 1;
  while (!(await attempt(at))) at += 1 + Math.floor(at / 40);
  return at - 1;
}

describe.each(['kill', 'full'])('fault: %s', (kind) => {
  test('in a store write, the image arrives, and the next run is whole', LONG, async () => {
    const rig = await createRig();
    const input = hookInput(rig.sandbox.write('a.png', bytes), { session_id: 's' });
    const [expected] = (await rig.hook(input)).pictures;
    const points = await atEveryPoint(async (at) => {
      rmSync(rig.store.directory, { recursive: true });
      const struck = await rig.hook(input, fault(kind, at));
      const counted = rig.ledger().length === 1;
      expect(struck.arrives).toBe(true);
      expect((await rig.hook(input)).pictures[0].equals(expected)).toBe(true);
      return struck.code === 0 && counted;
    });
    expect(points).toBeGreaterThan(10);
  });

  test(
    'in an install, the settings are as they were or whole, and installing again works',
    LONG,
    async () => {
      const { sandbox } = await createRig();
      const before = '{\n\t"model": "opus"\n}\n';
      const path = sandbox.write(join(sandbox.home, '.claude', 'settings.json'), before);
      const install = (env) => sandbox.cli(['install', 'hook', '--yes'], { env });
      await install();
      const after = readFileSync(path, 'utf8');
      const points = await atEveryPoint(async (at) => {
        sandbox.write(path, before);
        rmSync(join(sandbox.home, '.local'), { recursive: true, force: true });
        const { code } = await install(fault(kind, at));
        expect([before, after]).toContain(readFileSync(path, 'utf8'));
        expect([(await install()).code, readFileSync(path, 'utf8')]).toEqual([0, after]);
        return code === 0;
      });
      expect(points).toBeGreaterThan(3);
      expect((await sandbox.cli(['doctor', '--json'])).code).toBe(0);
    },
  );

  test('in a repair, the transcript is as it was or repaired', LONG, async () => {
    const { sandbox } = await createRig();
    const image = {
      type: 'image',
      source: { type: 'base64', media_type: 'image/jpeg', data: (await card()).toString('base64') },
    };
    const before =
      `${JSON.stringify({ type: 'user', uuid: 'a', message: { role: 'user', content: [image] } })}\n`.repeat(
        20,
      );
    const path = join(sandbox.project, 'session.jsonl');
    const repair = (env) => {
      utimesSync(sandbox.write(path, before), 1, 1);
      return sandbox.cli(['repair', path, '--yes'], { env });
    };
    await repair();
    const after = readFileSync(path, 'utf8');
    expect(after).not.toBe(before);
    const points = await atEveryPoint(async (at) => {
      const { code } = await repair(fault(kind, at));
      expect([before, after]).toContain(readFileSync(path, 'utf8'));
      return code === 0;
    });
    expect(points).toBeGreaterThan(0);
  });
});

test.each([
  ['is missing', ({ root }) => join(root, 'no', 'such', 'home'), 1],
  ['cannot be written', (sandbox) => sandbox.write('a-file', ''), 0],
])('the image arrives when the home folder %s', async (_, homeOf, views) => {
  const { sandbox, hook } = await createRig();
  const run = await hook(hookInput(sandbox.write('a.png', bytes)), {
    HOME: homeOf(sandbox),
    IMAGEGATE_STORE_DIRECTORY: '',
  });
  expect([run.code, run.arrives, run.pictures.length]).toEqual([0, true, views]);
});
