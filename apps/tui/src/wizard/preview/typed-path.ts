import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { fileURLToPath } from 'node:url';

/** A terminal quotes or escapes the path of a file that is dragged into it. */
export function typedPath(text: string): string {
  const bare = text.trim().replace(/^(["'])(.*)\1$/, '$2');
  if (bare.startsWith('file://')) return fileURLToPath(bare);
  const path = bare.replace(/^~(?=[\\/])/, () => homedir());
  return process.platform === 'win32' || existsSync(path) ? path : path.replace(/\\(.)/gu, '$1');
}
