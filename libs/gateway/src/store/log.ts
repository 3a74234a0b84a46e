import type * as z from 'zod/mini';
import { appendText, ifPossible, readItem, type Shelf, type Store } from './store.ts';

/**
 * One append is one write, so parallel processes never interleave. The newline goes first, so that a row torn by a
 * full disk spoils no other.
 */
export function appendRow(store: Store, shelf: Shelf, name: string, row: object): void {
  ifPossible(() => appendText(store, shelf, name, `\n${JSON.stringify(row)}`));
}

export function readRows<Row>(store: Store, shelf: Shelf, name: string, schema: z.ZodMiniType<Row>): Row[] {
  const lines = readItem(store, shelf, name)?.toString().split('\n') ?? [];
  return lines.filter(Boolean).flatMap((line) => ifPossible(() => [schema.parse(JSON.parse(line))]) ?? []);
}

/** Logs that outlive a conversation are kept as one file a day (UTC), so that they age out. */
export const dayFile = (time: number): string => `${new Date(time).toISOString().slice(0, 10)}.jsonl`;
