import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Sandbox } from './sandbox.ts';

/** Writes a `claude` command that runs a shell script, and returns its folder for the PATH. Not for Windows. */
export function standInClaude(sandbox: Sandbox, script: string): string {
  const path = sandbox.write(join(sandbox.root, 'bin', 'claude'), `#!/bin/sh\n${script}\n`);
  chmodSync(path, 0o755);
  return dirname(path);
}
