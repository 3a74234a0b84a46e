import { screenshot } from '@imagegate/gateway/fixtures';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { installInto } from '../src/consumer.ts';
import { createSandbox, imagesOf, read, REPOSITORY, resultsOf, runClaude, textOf } from '../src/index.ts';
import { digestsOf } from '../src/mod.ts';

/** Version 0.1.0: policy version 1, `store-v1`, and the first installed entries and record of sent pastes. */
const RELEASED = 'c21c8e6';

const POLICY = `{
  // Ids have to be exact here.
  "version": 1,
  "textSize": "exact",
  "rules": [{ "path": "raw/**", "mode": "off" }]
}`;

const zoom = (id) => ({
  name: 'mcp__imagegate__zoom',
  input: { id, left: 0, top: 0, width: 600, height: 400 },
});

test('all that the first release stored and installed opens in this one', { timeout: 900_000 }, async () => {
  const sandbox = await createSandbox();
  installInto(sandbox, `git+${pathToFileURL(REPOSITORY).href}#${RELEASED}`);
  const released = (line) =>
    sandbox.run(process.execPath, [
      join(sandbox.project, 'node_modules/imagegate/dist/cli.js'),
      ...line.split(' '),
    ]);
  const current = (line) => sandbox.cli(line.split(' '));
  const jsonOf = async (running) => JSON.parse((await running).stdout);
  const [pasted, shot, raw, later] = await Promise.all(
    ['pasted.png', 'shot.png', 'raw/shot.png', 'later.png'].map(async (name, seed) =>
      sandbox.write(name, await screenshot({ width: 1500 - 10 * seed, height: 700, seed, textSize: 28 })),
    ),
  );

  const policyFile = sandbox.write(join(sandbox.home, '.config/imagegate/policy.json'), POLICY);
  expect(await released('install all --yes')).toMatchObject({ code: 0 });
  const before = await runClaude(sandbox, { pastes: [pasted], turns: [read(shot)] });
  const ids = [...new Set(textOf(before.last).match(/img_\w{12}/g))];
  expect(ids).toHaveLength(2);
  const savings = await jsonOf(released('stats --json'));

  // The ledger and the store.
  expect(await jsonOf(current('stats --json'))).toMatchObject(savings);
  const log = (await current('log --json')).stdout;
  for (const id of ids) {
    expect(log).toContain(id);
    expect(await current(`show ${id} --json`)).toMatchObject({ code: 0 });
  }

  // The installed entries.
  expect(await current('install all --yes')).toMatchObject({ code: 0 });
  const { findings } = await jsonOf(current('doctor --json'));
  expect(findings.filter(({ status }) => status === 'problem')).toEqual([]);

  // The pasted session, and the policy.
  const after = await runClaude(sandbox, { continued: true, turns: [zoom(ids[0]), read(raw), read(later)] });
  expect(digestsOf(after.main[0])).toEqual(digestsOf(before.last));
  expect(textOf(after.main[0])).toContain(textOf({ messages: before.last.messages.slice(0, 1) }));
  const [zoomed, untouched, gated] = resultsOf(after.last).slice(-3).map(imagesOf);
  expect(zoomed).toHaveLength(1);
  expect(untouched[0].equals(readFileSync(raw))).toBe(true);
  expect(gated[0].equals(readFileSync(later))).toBe(false);
  expect(readFileSync(policyFile, 'utf8')).toBe(POLICY);

  expect(await current('uninstall all --yes')).toMatchObject({ code: 0 });
  expect(JSON.stringify((await runClaude(sandbox, { turns: [read(shot)] })).last)).not.toMatch(
    /\[imagegate|mcp__imagegate/,
  );
});
