import { compileCachePath } from '@imagegate/gateway/files';
import { ifPossible } from '@imagegate/gateway/store';
import { rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathsIn } from './own-files.ts';

/** The hook's compiled code, and any draft of it that a killed hook left. */
export const compiledCodeFiles = (): string[] =>
  pathsIn(dirname(compileCachePath())).filter((path) => path.startsWith(compileCachePath()));

/** Its folder goes only when empty: the user may keep the store there. */
export function removeCompiledCode(): void {
  for (const path of compiledCodeFiles()) rmSync(path, { force: true });
  ifPossible(() => rmdirSync(dirname(compileCachePath())));
}
