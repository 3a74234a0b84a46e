import { createReadStream } from 'node:fs';
import { isEnded, splitLines } from './lines.ts';

const CHUNK_BYTES = 1024 * 1024;

/** A file's lines as bytes, breaks included, so that writing them back gives the same file. */
export async function* streamLines(path: string): AsyncGenerator<Buffer> {
  const chunks: AsyncIterable<Buffer> = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  let pieces: Buffer[] = [];
  for await (const chunk of chunks) {
    for (const piece of splitLines(chunk)) {
      pieces.push(piece);
      if (!isEnded(piece)) continue;
      yield Buffer.concat(pieces);
      pieces = [];
    }
  }
  if (pieces.length > 0) yield Buffer.concat(pieces);
}
