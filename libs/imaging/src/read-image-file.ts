import { existsSync, fstatSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isCutShort } from './decode/is-cut-short.ts';
import { checkFileSize } from './input-limits.ts';
import { readAt, whileWritten, withFile } from './open-file.ts';
import { sniffFormat } from './sniff-format.ts';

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

function readWhole(file: number): Buffer {
  const { size } = fstatSync(file);
  checkFileSize(size);
  return readAt(file, 0, size);
}

function isUnfinished(bytes: Buffer): boolean {
  const format = sniffFormat(bytes);
  return format ? isCutShort(bytes, format) : bytes.length === 0;
}

/** All of an image file, after a short wait if it is still being written. */
export const readImageFile = (path: string): Promise<{ path: string; bytes: Buffer }> =>
  withFile(path, async (file) => ({
    path,
    bytes: await whileWritten(file, () => readWhole(file), isUnfinished),
  }));
