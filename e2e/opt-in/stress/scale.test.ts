import { screenshot } from '@imagegate/gateway/fixtures';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hookInput, openMcp, openWorker, readCall } from '../../src/frontends.ts';
import { createRig, fault } from './rig.ts';

const megabytesOf = (pid) => Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024);

test(
  'memory stays flat over 1,000 images through one worker and one MCP server',
  { timeout: 1_800_000 },
  async () => {
    const { sandbox, env, ledger } = await createRig();
    const worker = openWorker(sandbox, env);
    const server = await openMcp(sandbox, { IMAGEGATE_STORE_DIRECTORY: join(sandbox.root, 'other') });
    const samples = { worker: [], server: [] };
    for (let seed = 1; seed <= 1000; seed++) {
      const path = sandbox.write(
        'a.png',
        await screenshot({ width: 1200 + (seed % 7) * 60, height: 800, seed }),
      );
      await Promise.all([
        worker.ask({ op: 'tool', ...readCall(path) }),
        server.client.callTool({ name: 'view', arguments: { path } }),
      ]);
      if (seed % 20 > 0) continue;
      samples.worker.push(megabytesOf(worker.pid));
      samples.server.push(megabytesOf(server.pid));
    }
    expect(ledger()).toHaveLength(1000);
    for (const [name, sizes] of Object.entries(samples)) {
      const [early, late] = [Math.max(...sizes.slice(5, 15)), Math.max(...sizes.slice(-10))];
      console.log(`${name}: at most ${early} MB over images 101–300, and ${late} MB over images 801–1000`);
      expect(late).toBeLessThan(1.3 * early);
    }
  },
);

test('with 10,000 stored images, the hook makes no more calls to the disk', async () => {
  const { sandbox, store, hook } = await createRig();
  const callsFor = async (seed) => {
    const input = hookInput(sandbox.write('a.png', await screenshot({ width: 1200, height: 800, seed })));
    return [
      Number((await hook(input, fault('count'))).stderr),
      Number((await hook(input, fault('count'))).stderr),
    ];
  };
  await callsFor(1);
  const few = await callsFor(2);
  for (let at = 0; at < 10_000; at++)
    for (const shelf of ['originals', 'views', 'records'])
      sandbox.write(join(store.directory, shelf, `img_${at}`), 'x');
  expect(await callsFor(3)).toEqual(few);
  expect(Math.min(...few)).toBeGreaterThan(5);
});
