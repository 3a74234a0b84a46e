import { resolveImagePath } from '@imagegate/gateway';
import { ifPossible } from '@imagegate/gateway/store';
import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { InputOf, Job, OutputOf } from './job.ts';

/** Claude Code finds a file from the shell's folder or from `~`, and the gateway from the project's. */
export const absolutePath = ({ session, root }: Job, path: string): string =>
  resolve(
    session.cwd ?? root,
    path.replace(/^~(?=[\\/])/, () => homedir()),
  );

/** The file that a typed name stands for, and where its links lead, for the caller to check. Opens nothing. */
export function locateFile(job: Job, { path: typed }: InputOf<'locate'>): OutputOf<'locate'> {
  const path = resolveImagePath(absolutePath(job, typed));
  const target = ifPossible(() => realpathSync.native(path));
  return target ? { path, target } : {};
}
