import { createGateway } from '@imagegate/claude-code/sdk';
import { card, randomFrom, screenshot } from '@imagegate/gateway/fixtures';
import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hookInput, openWorker, picturesIn } from '../../src/frontends.ts';
import { read, runClaude } from '../../src/index.ts';
import { checkPictures, createRig } from './rig.ts';

const LONG = { timeout: 900_000 };
const MEMORY_CAP = { NODE_OPTIONS: '--max-old-space-size=256' };
const shot = await screenshot({ width: 900, height: 600 });

/** Overwrites, cuts, drops or doubles bytes, mostly near the start, where headers are. */
function mutate(whole, random) {
  const at = Math.floor(random() ** 4 * whole.length);
  const span = 1 + Math.floor(random() * 8);
  const [head, tail] = [whole.subarray(0, at), whole.subarray(at + span)];
  const noise = Buffer.from(
    Array.from({ length: span }, () => [0, 255, random() * 256][Math.floor(random() * 3)]),
  );
  const ways = [
    [head, noise, tail],
    [head, noise, tail],
    [head],
    [head, tail],
    [head, whole.subarray(at, at + span), whole.subarray(at)],
  ];
  return Buffer.concat(ways[Math.floor(random() * ways.length)]);
}

/** Replaces one value somewhere in a JSON document with one of another kind. */
function mutateJson(value, random) {
  const odd = [null, -1, 1e308, '', '\u0000', '../..', [], {}, true, [[]], 'x'.repeat(10_000)];
  const keys = value && typeof value === 'object' ? Object.keys(value) : [];
  if (keys.length === 0 || random() < 0.08) return odd[Math.floor(random() * odd.length)];
  const key = keys[Math.floor(random() * keys.length)];
  return Object.assign(structuredClone(value), { [key]: mutateJson(value[key], random) });
}

const eitherWay = (text, random) =>
  random() < 0.3
    ? mutate(Buffer.from(text), random).toString()
    : JSON.stringify(mutateJson(JSON.parse(text), random));

test('1,200 mutated images give a sound view or a refusal', LONG, async () => {
  const { sandbox, env } = await createRig();
  const worker = openWorker(sandbox, { ...env, ...MEMORY_CAP });
  const random = randomFrom(1);
  const originals = [
    shot,
    ...(await Promise.all(
      ['png', 'jpeg', 'webp', 'gif', 'tiff', 'avif', 'heic', 'bmp', 'ico'].map((format) => card(format)),
    )),
  ];
  for (let run = 0; run < 1200; run++) {
    const file_path = sandbox.write('a.bin', mutate(originals[run % originals.length], random));
    // A fresh file that ends too soon would be waited for.
    utimesSync(file_path, 1, 1);
    const { result, error, warnings } = await worker.ask({ op: 'file', tool: 'Read', input: { file_path } });
    expect({ run, error, warnings }).toEqual({ run, warnings: [] });
    await checkPictures(picturesIn(result.response ?? {}));
  }
});

test('300 mutated hook inputs give an answer or silence', LONG, async () => {
  const { sandbox, hook } = await createRig();
  const random = randomFrom(2);
  const ids = {
    session_id: 's',
    tool_use_id: 't',
    agent_id: 'a',
    cwd: sandbox.project,
    model: 'm',
    transcript_path: join(sandbox.root, 's.jsonl'),
  };
  const input = hookInput(sandbox.write('a.png', shot), ids);
  for (let run = 0; run < 300; run++)
    expect(await hook(eitherWay(input, random), MEMORY_CAP)).toMatchObject({ code: 0, stderr: '' });
});

test('1,000 mutated policy files leave the image arriving', LONG, async () => {
  const { sandbox, env } = await createRig();
  const random = randomFrom(3);
  const policy = JSON.stringify({
    version: 1,
    mode: 'direct',
    textSize: 12,
    maxEdge: 800,
    budget: { images: 5 },
    rules: [{ path: '{a,b}/**/*.png', tool: 'Re*', trim: false }],
  });
  const gateway = createGateway({
    cwd: sandbox.project,
    env: { ...env, IMAGEGATE_POLICY_FILE: join(sandbox.root, 'none.json') },
  });
  const path = sandbox.write('a.png', shot);
  for (let run = 0; run < 1000; run++) {
    const text = eitherWay(policy, random);
    sandbox.write('.imagegate.json', text);
    expect({ text, outcome: (await gateway.admit({ path }, { way: 'read', tool: 'Read' })).outcome }).toEqual(
      { text, outcome: 'view' },
    );
  }
});

test('100 mutations of a real transcript fail neither a Read, nor audit, nor repair', LONG, async () => {
  const { sandbox, hook } = await createRig();
  const random = randomFrom(4);
  const path = sandbox.write('a.png', shot);
  const { transcript } = await runClaude(sandbox, { pastes: [path], turns: [read(path), read(path)] });
  const rows = readFileSync(transcript, 'utf8').trim().split('\n');
  for (let run = 0; run < 100; run++) {
    utimesSync(
      sandbox.write(
        transcript,
        rows.map((row) => `${random() < 0.4 ? eitherWay(row, random) : row}\n`).join(''),
      ),
      1,
      1,
    );
    const [gated, audit, repair] = await Promise.all([
      hook(hookInput(path, { session_id: `s${run}`, transcript_path: transcript }), {
        ...MEMORY_CAP,
        IMAGEGATE_MODE: run % 2 ? 'proxy' : 'auto',
      }),
      sandbox.cli(['audit', '--json'], { env: MEMORY_CAP }),
      sandbox.cli(['repair', transcript, '--json'], { env: MEMORY_CAP }),
    ]);
    expect(gated).toMatchObject({
      code: 0,
      stderr: '',
      stdout: expect.stringContaining('updatedToolOutput'),
    });
    expect([audit, repair].map(({ stdout }) => typeof JSON.parse(stdout))).toEqual(['object', 'object']);
  }
});
