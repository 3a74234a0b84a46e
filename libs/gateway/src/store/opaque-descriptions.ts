import { readLedger } from './ledger.ts';
import type { Store } from './store.ts';

/** A description is written or recalled, and at once entered in the ledger. This allows for a busy machine. */
const SAME_MOMENT_MS = 5000;

/**
 * The first release didn't note which image a description is of. The returned test says whether one that was last used
 * at a time may be of this image: unless the ledger gives that moment to other images alone, or shows that this one
 * was never described.
 */
export function mayDescribe(store: Store, id: string): (usedAt: number) => boolean {
  const ledger = readLedger(store);
  const descriptions = ledger.filter(({ kind }) => kind === 'description' || kind === 'ask');
  const isOurs = (entry: { id: string }) => entry.id === id;
  const neverDescribed = ledger.some(isOurs) && !descriptions.some(isOurs);
  return (usedAt) => {
    const then = descriptions.filter(({ time }) => Math.abs(time - usedAt) < SAME_MOMENT_MS);
    return !neverDescribed && (then.length === 0 || then.some(isOurs));
  };
}
