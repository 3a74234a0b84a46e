import { findId } from './find-id.ts';
import { nameIn, readImageLog, type LogEntry } from './image-log.ts';
import { isFollowUp } from './ledger.ts';
import { readReceipts, type StoredPicture } from './receipts.ts';
import type { Store } from './store.ts';

/** What the store knows of one image. */
export interface SentImage {
  readonly id: string;
  readonly name: string | undefined;
  /** The last time that it entered a conversation. Absent for an image that was only viewed. */
  readonly entry: LogEntry | undefined;
  /** What went then, or else what `view` made of it. `readPicture` gives their bytes. */
  readonly pictures: readonly StoredPicture[];
  /** Absent where it is not known. */
  readonly note: string | undefined;
  readonly summary: string;
  /** Every time that it or a closer look at it went, oldest first. */
  readonly history: readonly LogEntry[];
}

/**
 * The image with this id, or the latest one. With `sessionId` it is the latest there, and as it was sent there if it was.
 * Throws for an unknown id, and gives nothing where there is no latest image.
 */
export function lastSent(
  store: Store,
  {
    id: typed,
    sessionId,
  }: { readonly id?: string | undefined; readonly sessionId?: string | undefined } = {},
): SentImage | undefined {
  const id = typed === undefined ? readImageLog(store, { sessionId, limit: 1 })[0]?.id : findId(store, typed);
  if (!id) return undefined;
  const everywhere = readImageLog(store, { id }).reverse();
  const here = everywhere.filter((entry) => entry.sessionId === sessionId);
  const history = sessionId && here.length > 0 ? here : everywhere;
  const entry = history.findLast((earlier) => !isFollowUp(earlier)) ?? history.at(-1);
  const receipt = entry ? entry.receipt : readReceipts(store, id).at(-1);
  return {
    id,
    name: entry?.name ?? (receipt && nameIn(receipt)),
    entry,
    pictures: entry?.pictures ?? receipt?.pictures ?? [],
    note: receipt?.note,
    summary: entry?.summary ?? receipt?.preview?.summary ?? '',
    history,
  };
}
