import * as z from 'zod/mini';
import { appendRow, dayFile, readRows } from './log.ts';
import { listShelf, type Store } from './store.ts';

const entrySchema = z.object({
  time: z.number(),
  /** An admission's outcome, or `zoom`, `ask` or `compare`, which only cost. */
  kind: z.string(),
  id: z.string(),
  way: z.string(),
  frontend: z.string(),
  project: z.string(),
  sessionId: z.optional(z.string()),
  /** What Claude Code alone would have sent. */
  hostTokens: z.number(),
  hostBytes: z.number(),
  /** What was sent, notes and descriptions included. */
  tokens: z.number(),
  bytes: z.number(),
  /** The describer's input and output. */
  describerTokens: z.number(),
  summary: z.string(),
});

export type LedgerEntry = z.infer<typeof entrySchema>;

export interface Totals {
  readonly images: number;
  readonly hostTokens: number;
  readonly tokens: number;
  readonly describerTokens: number;
  /** Net of notes, zooms and the describer, so it may be negative. */
  readonly savedTokens: number;
  readonly savedBytes: number;
}

const FOLLOW_UPS = new Set(['zoom', 'ask', 'compare']);

export function recordEntry(store: Store, entry: Omit<LedgerEntry, 'time'>): void {
  const time = Date.now();
  appendRow(store, 'ledger', dayFile(time), { time, ...entry });
}

/** Oldest first. `since` is a time in milliseconds. */
export function readLedger(store: Store, { since = 0, sessionId = '' } = {}): LedgerEntry[] {
  return listShelf(store, 'ledger')
    .filter((name) => name >= dayFile(since))
    .flatMap((name) => readRows(store, 'ledger', name, entrySchema))
    .filter((entry) => entry.time >= since && (!sessionId || entry.sessionId === sessionId));
}

export function totalsOf(entries: readonly LedgerEntry[]): Totals {
  const sum = (key: 'hostTokens' | 'hostBytes' | 'tokens' | 'bytes' | 'describerTokens') =>
    entries.reduce((total, entry) => total + entry[key], 0);
  const [hostTokens, tokens, describerTokens] = [sum('hostTokens'), sum('tokens'), sum('describerTokens')];
  return {
    images: entries.filter((entry) => !FOLLOW_UPS.has(entry.kind)).length,
    hostTokens,
    tokens,
    describerTokens,
    savedTokens: hostTokens - tokens - describerTokens,
    savedBytes: sum('hostBytes') - sum('bytes'),
  };
}
