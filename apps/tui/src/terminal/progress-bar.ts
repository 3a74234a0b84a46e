import { byteSize } from './format.ts';

const WIDTH = 30;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** Runs `work` under a bar on stderr, where that is a terminal. `work` reports each piece that it has read. */
export async function withProgress<Result>(
  totalBytes: number,
  work: (onRead: (bytes: number) => void) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY || process.env['TERM'] === 'dumb') return work(() => {});
  let [read, drawnAt] = [0, 0];
  function advance(bytes: number): void {
    read = Math.min(totalBytes, read + bytes);
    if (Date.now() - drawnAt < REDRAW_MS) return;
    drawnAt = Date.now();
    const bar = '█'.repeat(Math.round((WIDTH * read) / (totalBytes || 1))).padEnd(WIDTH, '░');
    process.stderr.write(`${CLEAR_LINE}${bar} ${byteSize(read)} of ${byteSize(totalBytes)}`);
  }
  try {
    return await work(advance);
  } finally {
    process.stderr.write(CLEAR_LINE);
  }
}
