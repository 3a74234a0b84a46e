import { lstatSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const FLAG_FILE = join(process.platform === 'win32' ? tmpdir() : '/tmp', 'claude-image-direct');

/** `png-safe-read.sh` took this file to mean direct mode. Anyone can write to that folder, so only the user's own counts. */
export function hasDirectFlag(path = FLAG_FILE): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return !!stats?.isFile() && stats.uid === (process.getuid?.() ?? stats.uid);
}
