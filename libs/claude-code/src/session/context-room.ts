import type { Environment } from '@imagegate/gateway';

/** A transcript doesn't say which window its model has. One that holds more than the first has the second. */
const WINDOWS = [200_000, 1_000_000];

/** Claude Code keeps the first free for a reply, and compacts the second short of what is left. */
const RESERVED = { reply: 20_000, buffer: 13_000 };

const positive = (text: string | undefined): number => (Number(text) > 0 ? Number(text) : Infinity);

/** Tokens that a context of `used` may grow by before Claude Code compacts it, at the least. */
export function contextRoom(used: number, env: Environment): number {
  const chosen = positive(env['CLAUDE_CODE_AUTO_COMPACT_WINDOW']);
  const window = Math.min(WINDOWS.find((size) => used <= size) ?? used, chosen) - RESERVED.reply;
  const share = positive(env['CLAUDE_AUTOCOMPACT_PCT_OVERRIDE']) / 100;
  return Math.min(window - RESERVED.buffer, window * share) - used;
}
