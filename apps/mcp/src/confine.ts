import { resolveImagePath } from '@imagegate/gateway';
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Resolves links as far as the path exists, so that a missing file is refused like any other in its folder. */
const realOf = (path: string): Promise<string> =>
  realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await realOf(dirname(path)), basename(path)),
  );

/** The real path of `typed`, if that lies in one of `folders`. A relative path starts at `base`. */
export async function confine(typed: string, base: string, folders: readonly string[]): Promise<string> {
  const path = await realOf(
    resolveImagePath(
      resolve(
        base,
        typed.replace(/^~(?=[\\/])/, () => homedir()),
      ),
    ),
  );
  if ((await Promise.all(folders.map(realOf))).some((folder) => isInside(path, folder))) return path;
  throw new Error(
    `That path is outside the folders that imagegate may open: ${JSON.stringify(folders)}. ` +
      'Use Read, or ask the user to add its folder to the "folders" setting with `imagegate config set`.',
  );
}
