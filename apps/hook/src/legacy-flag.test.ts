import { workbench } from '@imagegate/claude-code/testing';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hasDirectFlag } from './legacy-flag.ts';

test.skipIf(process.platform === 'win32')("only the user's own file is the flag", () => {
  const { write, cwd } = workbench();
  const flag = write('flag', '');
  symlinkSync(flag, join(cwd, 'link'));
  expect([flag, join(cwd, 'link'), join(cwd, 'missing')].map((path) => hasDirectFlag(path))).toEqual([
    true,
    false,
    false,
  ]);

  const someoneElse = process.getuid() + 1;
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(process, 'getuid').mockReturnValue(someoneElse);
  expect(hasDirectFlag(flag)).toBe(false);
});
