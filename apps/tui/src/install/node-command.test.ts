import { HOME, PROJECT, write } from '../testing/home.ts';
import { runtimeDirectory } from '@imagegate/gateway/store';
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { install } from '../testing/installation.ts';
import { nodeCommand } from './node-command.ts';

const link = () => join(runtimeDirectory(), 'node');

/** A `node` that notes each start, and runs this one under another version. */
function nodeIn(folder, version) {
  const preload = write(
    join(folder, 'version.cjs'),
    `Object.defineProperty(process.versions, 'node', { value: '${version}' });`,
  );
  const path = write(
    join(folder, 'node'),
    `#!/bin/sh\necho >> "${folder}/starts"\nexec "${process.execPath}" -r "${preload}" "$@"\n`,
  );
  chmodSync(path, 0o755);
  const starts = () => (existsSync(`${folder}/starts`) ? readFileSync(`${folder}/starts`).length : 0);
  return { folder: dirname(path), starts };
}

async function installAndRemoveNode() {
  await install();
  rmSync(link());
  symlinkSync(join(HOME, 'removed', 'node'), link());
}

const echo = (PATH) =>
  spawnSync(nodeCommand(), ['-p', 'process.argv[1] + fs.readFileSync(0)', 'a "b" $c '], {
    env: { HOME, PATH },
    input: 'input',
    encoding: 'utf8',
  });

describe.skipIf(process.platform === 'win32')('the command that entries run', () => {
  test('starts the Node that installed it, and no other', async () => {
    await install();
    const other = nodeIn(join(HOME, 'other'), '22.0.0');
    expect(echo(other.folder)).toMatchObject({ status: 0, stdout: 'a "b" $c input\n', stderr: '' });
    expect(other.starts()).toBe(0);
  });

  test.each([
    'on path',
    '.nvm/versions/node/v22.0.0/bin',
    'Library/Application Support/fnm/node-versions/v22.0.0/installation/bin',
    '.volta/tools/image/node/22.0.0/bin',
  ])('finds a Node that is left in %s, once', async (place) => {
    await installAndRemoveNode();
    const old = nodeIn(join(HOME, 'old'), '20.8.1');
    const projects = nodeIn(join(PROJECT, 'bin'), '22.0.0');
    const left = nodeIn(join(HOME, place), '22.0.0');
    const path = ['bin', old.folder, join(HOME, 'on path')].join(':');
    for (const _ of [1, 2]) expect(echo(path)).toMatchObject({ stdout: 'a "b" $c input\n', stderr: '' });
    expect([projects.starts(), old.starts(), left.starts()]).toEqual([0, 1, 1]);
    expect(readlinkSync(link())).toBe(process.execPath);
  });

  test('says what to do when none is new enough', async () => {
    await installAndRemoveNode();
    write(join(runtimeDirectory(), 'package.json'), { engines: { node: '>=999' } });
    expect(echo('')).toMatchObject({
      status: 127,
      stdout: '',
      stderr: expect.stringContaining('Install Node'),
    });
  });
});
