import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';

const NEWLINE = 0x0a;
const CHUNK_BYTES = 256 * 1024;

export interface OpenFile {
  readonly size: number;
  readonly inode: number;
  read(start: number, end: number): Buffer;
}

/** What `use` makes of the file, or nothing when it can't be read. */
export function withFile<Result>(path: string, use: (file: OpenFile) => Result): Result | undefined {
  let descriptor: number | undefined;
  try {
    // Without the second flag, opening a named pipe would wait for a writer.
    const opened = (descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
    const stats = fstatSync(opened);
    const read = (start: number, end: number) => {
      const buffer = Buffer.allocUnsafe(end - start);
      return buffer.subarray(0, readSync(opened, buffer, 0, buffer.length, start));
    };
    return stats.isFile() ? use({ size: stats.size, inode: stats.ino, read }) : undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Each line with its line break. The last has none if the bytes don't end with one. */
export function* splitLines(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    yield bytes.subarray(start, end);
    start = end;
  }
}

export const isEnded = (line: Buffer): boolean => line.at(-1) === NEWLINE;

/** The whole lines in the file's last `maxBytes`, last first, reading no further than the caller goes. */
export function* linesFromEnd(file: OpenFile, maxBytes: number): Generator<Buffer> {
  const floor = Math.max(0, file.size - maxBytes);
  let pieces: Buffer[] = [];
  for (let end = file.size; end > floor; end -= CHUNK_BYTES) {
    for (const piece of [...splitLines(file.read(Math.max(floor, end - CHUNK_BYTES), end))].reverse()) {
      if (isEnded(piece) && pieces.length > 0) {
        yield Buffer.concat(pieces);
        pieces = [];
      }
      pieces.unshift(piece);
    }
  }
  if (floor === 0) yield Buffer.concat(pieces);
}
