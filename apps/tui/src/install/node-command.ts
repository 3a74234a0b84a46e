// Version managers remove a Node when they upgrade it, so entries never name the installer's own where that can be helped.
import { runtimeDirectory } from '@imagegate/gateway/store';
import { chmodSync, existsSync, readlinkSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

const onWindows = process.platform === 'win32';

/** Links that Homebrew, nvm for Windows and fnm move to the new version. */
function lastingLinks(): string[] {
  if (!onWindows)
    return ['/opt/homebrew/bin/node', '/usr/local/bin/node', '/home/linuxbrew/.linuxbrew/bin/node'];
  const { NVM_SYMLINK, APPDATA = '', FNM_DIR = join(APPDATA, 'fnm') } = process.env;
  return [NVM_SYMLINK ?? [], join(FNM_DIR, 'aliases', 'default')]
    .flat()
    .map((folder) => join(folder, 'node.exe'));
}

/** This Node, by the name that lasts longest. */
function lastingNode(): string {
  const real = realpathSync(process.execPath);
  return lastingLinks().find((link) => existsSync(link) && realpathSync(link) === real) ?? real;
}

const launcherIn = (runtime: string): string => join(runtime, 'dist', 'run-node');

/** What entries run in place of `node`. Windows has no script that starts without a shell, so there it is Node itself. */
export const nodeCommand = (): string => (onWindows ? lastingNode() : launcherIn(runtimeDirectory()));

/** Makes the launcher in a new copy of the runtime start this Node. */
export function linkNode(runtime: string): void {
  if (onWindows) return;
  symlinkSync(lastingNode(), join(runtime, 'node'));
  // Not every package manager keeps a file's mode.
  chmodSync(launcherIn(runtime), 0o755);
}

export function nodeIsLinked(): boolean {
  const link = join(runtimeDirectory(), 'node');
  return onWindows || (existsSync(link) && readlinkSync(link) === lastingNode());
}
