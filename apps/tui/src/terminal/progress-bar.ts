import { byteSize } from './format.ts';

const WIDTH = 30;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** Runs `work` under a bar on stderr, where that is a terminal. `work` reports each piece that it has done. */
export async function withProgress<Result>(
  total: number,
  work: (advance: (amount: number) => void) => Promise<Result>,
  amountText = byteSize,
): Promise<Result> {
  if (!process.stderr.isTTY || process.env['TERM'] === 'dumb') return work(() => {});
  let [done, drawnAt] = [0, 0];
  function advance(amount: number): void {
    done = Math.min(total, done + amount);
    if (Date.now() - drawnAt < REDRAW_MS) return;
    drawnAt = Date.now();
    const bar = '█'.repeat(Math.round((WIDTH * done) / (total || 1))).padEnd(WIDTH, '░');
    process.stderr.write(`${CLEAR_LINE}${bar} ${amountText(done)} of ${amountText(total)}`);
  }
  try {
    return await work(advance);
  } finally {
    process.stderr.write(CLEAR_LINE);
  }
}
