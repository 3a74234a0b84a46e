import { sniffFormat, wholeOf, countTokens } from '@imagegate/imaging/light';
import { digest } from './digest.ts';
import type { LedgerEntry } from './ledger.ts';
import { opaqueRecordsOf, pictureIn, readOpaqueRecords, type OpaqueRecord } from './opaque-records.ts';
import { storedPictureSchema, type StoredPicture } from './receipts.ts';
import { readItem, type Store } from './store.ts';

/** A summary starts with the original's size, and a single view's follows the arrow. */
const SIZES = /^(\d+)×(\d+)(?: → (\d+)×(\d+) )?/;

/**
 * The pictures of an entry that has no receipt, where the store leaves no doubt: the original that went untouched, or
 * the only view of the size that the summary names.
 */
export function pictureInferrer(store: Store): (entry: LedgerEntry) => StoredPicture[] {
  let records: OpaqueRecord[] | undefined;

  function untouched(id: string, width: number, height: number): StoredPicture[] {
    const bytes = readItem(store, 'originals', id);
    if (!bytes) return [];
    const whole = wholeOf({ width, height });
    const { data } = storedPictureSchema.safeParse({
      ...whole,
      hash: digest(bytes),
      mediaType: `image/${sniffFormat(bytes)}`,
      tokens: countTokens(whole),
      parts: [{ source: whole, at: whole }],
    });
    return data ? [data] : [];
  }

  function onlyView(id: string, width: number, height: number): StoredPicture[] {
    records ??= readOpaqueRecords(store);
    const fitting = records.filter(
      (record) => record.look ?? (record['width'] === width && record['height'] === height),
    );
    const views = (opaqueRecordsOf(store, id, fitting) ?? []).flatMap((record) => pictureIn(record) ?? []);
    return new Set(views.map(({ hash }) => hash)).size === 1 ? views.slice(0, 1) : [];
  }

  return ({ id, kind, summary }) => {
    const [, width = 0, height = 0, viewWidth, viewHeight] = SIZES.exec(summary)?.map(Number) ?? [];
    if (kind === 'untouched' && width) return untouched(id, width, height);
    return kind === 'view' && viewWidth && viewHeight ? onlyView(id, viewWidth, viewHeight) : [];
  };
}
