import { basename } from 'node:path';
import { pictureInferrer } from './infer-pictures.ts';
import { isFollowUp, ledgerDays, type LedgerEntry, type LedgerFilter } from './ledger.ts';
import { readReceipts, type Receipt, type StoredPicture } from './receipts.ts';
import type { Store } from './store.ts';

/** One time that an image, or a closer look at it, went to a model. */
export interface LogEntry extends LedgerEntry {
  /** The file's name, or else the tool's. */
  readonly name: string | undefined;
  /** Absent once it has aged out, and for what the first release sent. */
  readonly receipt: Receipt | undefined;
  /** Those of the receipt, or what can be told without one. */
  readonly pictures: readonly StoredPicture[];
}

/** An MCP tool's or a command's file has a made-up name, which says less than the tool's own. */
export function nameIn({ path, tool }: Pick<Receipt, 'path' | 'tool'>): string | undefined {
  const file = path && basename(path);
  return tool && tool !== 'Read' ? tool.replace(/^mcp__/, '').replace('__', ':') : file;
}

/** A forgotten image's entries still count in the totals, under no id. */
const isForgotten = ({ id }: LedgerEntry): boolean => !id.startsWith('img_');

/** Joins entries, newest first, to their receipts. */
function receiptFinder(store: Store): (entry: LedgerEntry) => LogEntry {
  const images = new Map<string, { name: string | undefined; unclaimed: Receipt[] }>();
  const infer = pictureInferrer(store);
  return (entry) => {
    let image = images.get(entry.id);
    if (!image) {
      const receipts = readReceipts(store, entry.id);
      const unclaimed = receipts.filter(({ preview }) => !preview);
      image = { name: receipts.map(nameIn).findLast(Boolean), unclaimed };
      images.set(entry.id, image);
    }
    const index = image.unclaimed.findLastIndex(({ time }) => time === entry.time);
    const [receipt] = index < 0 ? [] : image.unclaimed.splice(index, 1);
    const ownName = receipt && nameIn(receipt);
    const name = isFollowUp(entry) ? image.name : ownName;
    let pictures = receipt?.pictures;
    return {
      ...entry,
      name,
      receipt,
      // Inferring reads the original, which a mere list has no need of.
      get pictures() {
        return (pictures ??= infer(entry));
      },
    };
  };
}

/** What went to models, newest first. */
export function readImageLog(
  store: Store,
  { limit = Infinity, ...filter }: LedgerFilter & { readonly limit?: number } = {},
): LogEntry[] {
  const days: LedgerEntry[][] = [];
  let count = 0;
  for (const day of ledgerDays(store, filter)) {
    const entries = day.filter((entry) => !isForgotten(entry)).reverse();
    days.push(entries);
    if ((count += entries.length) >= limit) break;
  }
  return days.flat().slice(0, limit).map(receiptFinder(store));
}
