import { drawing, sharp } from '@imagegate/gateway/fixtures';
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { workbench } from '../testing.ts';
import { originalOfCopy, pathThatWasRead } from './reopen-file.ts';

/** Uncompressed, so that every one has the same length. */
const invoice = (total) =>
  drawing(
    900,
    300,
    `<rect width="900" height="300" fill="#fff"/><text x="40" y="90" font-size="24">Total ${total}</text>`,
  )
    .removeAlpha()
    .png({ compressionLevel: 0 })
    .toBuffer();

const [first, similar] = await Promise.all([invoice(1238), invoice(1233)]);
const copy = {
  bytes: await sharp(first).resize(600).jpeg({ quality: 60 }).toBuffer(),
  originalSize: first.length,
};

/** The start of a call that came after, or before, all that a test does to its files. */
const [later, earlier] = [() => Date.now() + 5000, () => Date.now() - 5000];

test('a file with the pixels of the copy is its original, however new it is', async () => {
  const path = workbench().write('a.png', first);
  for (const startedAt of [undefined, earlier()])
    expect((await originalOfCopy(path, copy, startedAt)).bytes.equals(first)).toBe(true);
});

test('a file of the same length that differs by one digit is not', async () => {
  expect(similar).toHaveLength(first.length);
  const path = workbench().write('a.png', similar);
  for (const startedAt of [undefined, earlier()])
    expect(await originalOfCopy(path, copy, startedAt)).toBeUndefined();
});

test('equal bytes, or a file older than the call, are not decoded', async () => {
  const bytes = Buffer.from('no decoder takes this');
  const path = workbench().write('a.png', bytes);
  expect(await originalOfCopy(path, { bytes }, earlier())).toEqual({ path, bytes });
  expect(await originalOfCopy(path, { ...copy, originalSize: bytes.length }, later())).toEqual({
    path,
    bytes,
  });
});

test('a file that was half written when it was read is taken whole', async () => {
  const half = { bytes: first.subarray(0, 400_000), originalSize: 400_000 };
  const { write } = workbench();
  expect((await originalOfCopy(write('a.png', first), half, earlier())).bytes.equals(first)).toBe(true);
  expect(await originalOfCopy(write('b.png', similar), half, earlier())).toBeUndefined();
});

test('a name that Claude Code put right counts only while nothing can have left its folder', () => {
  const { write, cwd } = workbench();
  const [real, typed] = [write('Shot 1\u202fPM.png', first), join(cwd, 'Shot 1 PM.png')];
  expect([later(), earlier(), undefined].map((time) => pathThatWasRead(typed, time))).toEqual([
    real,
    undefined,
    undefined,
  ]);
});

test("a folder's name is never put right", () => {
  const { write, cwd } = workbench();
  write('prive\u0301\u00a0x/a.png', first);
  expect(pathThatWasRead(join(cwd, 'priv\u00e9 x', 'a.png'), later())).toBeUndefined();
});

describe.skipIf(process.platform === 'win32')('links', () => {
  test('one that was there before the call is followed', () => {
    const { write, cwd } = workbench();
    const real = write('real/a.png', first);
    symlinkSync('real', join(cwd, 'link'));
    expect(pathThatWasRead(join(cwd, 'link', 'a.png'), later())).toBe(real);
  });

  test.each([
    [
      'the file',
      'open/a.png',
      (at) => (rmSync(at('open/a.png')), symlinkSync(at('secret/a.png'), at('open/a.png'))),
    ],
    [
      'its folder',
      'open/a.png',
      (at) => (renameSync(at('open'), at('old')), symlinkSync('secret', at('open'))),
    ],
    [
      'the middle of a chain',
      'start.png',
      (at) => (rmSync(at('links/middle')), symlinkSync('../secret/a.png', at('links/middle'))),
    ],
  ])('one swapped in for %s after the check leads nowhere', async (_, name, swap) => {
    const { write, cwd } = workbench();
    const at = (path) => join(cwd, path);
    write('open/a.png', first);
    write('secret/a.png', similar);
    write('links/.keep', '');
    symlinkSync('../open/a.png', at('links/middle'));
    symlinkSync('links/middle', at('start.png'));
    await new Promise((done) => setTimeout(done, 50));
    const startedAt = Date.now();
    swap(at);
    expect(pathThatWasRead(at(name), startedAt)).toBeUndefined();
    expect(await originalOfCopy(at(name), copy, startedAt)).toBeUndefined();
  });
});
