import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ImageError } from './image-error.ts';
import { checkFileSize } from './input-limits.ts';

/** macOS names screenshots with U+202F before "AM", and may store accents decomposed; nobody types either. */
const asTyped = (name: string): string => name.normalize('NFC').replace(/[\u202f\u00a0]/g, ' ');

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** `path` itself, or the one file whose name would be typed the same way. */
export function resolveImagePath(path: string): string {
  if (existsSync(path) || dirname(path) === path) return path;
  const folder = resolveImagePath(dirname(path));
  const [match, other] = namesIn(folder).filter((name) => asTyped(name) === asTyped(basename(path)));
  return match !== undefined && other === undefined ? join(folder, match) : path;
}

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file. Check the path.',
  ENOTDIR: 'There is no such file. Check the path.',
  EACCES: "The file can't be read: permission denied.",
  EPERM: "The file can't be read: permission denied.",
};

function orRefuse<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    const { code = 'unknown error' } = cause as NodeJS.ErrnoException;
    throw new ImageError('unreadable', REASONS[code] ?? `The file can't be read (${code}).`, { cause });
  }
}

/**
 * Opens exactly `path`, which may have passed a permission check. Regular files only: a pipe or a device could block or never end. The calls block, since loading `fs/promises`
 * takes the hook longer than the read does.
 */
export async function readImageFile(path: string): Promise<{ path: string; bytes: Buffer }> {
  const stats = orRefuse(() => statSync(path));
  if (!stats.isFile()) {
    const kind = stats.isDirectory() ? 'a folder' : stats.isFIFO() ? 'a pipe (FIFO)' : 'a device or socket';
    throw new ImageError('not-an-image', `This is ${kind}, not an image file. Name the image itself.`);
  }
  checkFileSize(stats.size);
  return { path, bytes: orRefuse(() => readFileSync(path)) };
}
