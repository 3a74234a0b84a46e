import * as z from 'zod/mini';
import { idOf } from './digest.ts';
import { findId } from './find-id.ts';
import { readLedger } from './ledger.ts';
import { strikeOut } from './log.ts';
import { mayDescribe } from './opaque-descriptions.ts';
import { opaqueRecordsOf, readOpaqueRecords } from './opaque-records.ts';
import { idsWithReceipts, readReceipts } from './receipts.ts';
import { CACHE_SHELVES, readItem, readJson, type Store } from './store.ts';
import { itemsOn, removeItems, type Item, type Usage } from './upkeep.ts';

export interface Forgotten {
  readonly id: string;
  readonly removed: Usage;
  /** Its own id, then that of each picture made from it. A copy outside the store is named by one of them. */
  readonly ids: readonly string[];
  /** Images that were sent as a change to it, or it to them, or were compared with it. They stay, and may show the same. */
  readonly similar: readonly string[];
  /** The files that it came from, which are never touched. */
  readonly sources: readonly string[];
  /** The sessions that it was sent to. */
  readonly sessions: readonly string[];
}

const POINTER = /"hash":"([0-9a-f]{64})"/g;

const descriptionSchema = z.object({ id: z.string() });

const unique = <Value>(values: readonly (Value | undefined)[]): Value[] => [
  ...new Set(values.filter((value) => value !== undefined)),
];

const textOf = (store: Store, { shelf, name }: Item): string =>
  readItem(store, shelf, name)?.toString() ?? '';

/** The digests of the pictures that a record points to. */
const pointersIn = (store: Store, item: Item): string[] =>
  /\.jsonl?$/.test(item.name)
    ? [...textOf(store, item).matchAll(POINTER)].flatMap(([, hash]) => hash ?? [])
    : [];

/** The receipts of other images that were set against this one. */
const receiptsAgainst = (store: Store, id: string) =>
  idsWithReceipts(store).flatMap((other) =>
    readReceipts(store, other).flatMap((receipt) => (receipt.against === id ? { other, ...receipt } : [])),
  );

/** The image's id, that of every picture made from it, and the records that lead to those. */
function trace(store: Store, id: string, items: readonly Item[], hashes: readonly string[]) {
  const opaque = readOpaqueRecords(store);
  const ids = new Set([id, ...hashes.map(idOf)]);
  const made = new Set<Item>();
  // A picture that a model reads from a saved copy becomes an original in its turn, so the set grows as it is walked.
  for (const current of ids) {
    // Records that might be this image's all go. They are a cache.
    const old = opaqueRecordsOf(store, current, opaque) ?? (current === id ? opaque : []);
    const oldNames = new Set(old.map(({ name }) => name));
    for (const item of items.filter(({ name }) => name.includes(current) || oldNames.has(name))) {
      made.add(item);
      for (const hash of pointersIn(store, item)) if (!item.name.includes(idOf(hash))) ids.add(idOf(hash));
    }
  }
  return { ids, made };
}

/** Removes one image and all that was made from it. Its ledger entries keep their numbers, and lose its id. */
export function forgetImage(store: Store, typedId: string): Forgotten {
  const id = findId(store, typedId);
  const [entries, receipts, against] = [
    readLedger(store, { id }),
    readReceipts(store, id),
    receiptsAgainst(store, id),
  ];
  const items = itemsOn(store, CACHE_SHELVES);
  const shown = against.flatMap(({ other, pictures }) =>
    pictures.flatMap(({ hash }) => (idOf(hash) === other ? [] : hash)),
  );
  const { ids, made } = trace(store, id, items, shown);
  const staying = items.filter((item) => item.shelf === 'records' && !made.has(item));
  const claimed = new Set(staying.flatMap((item) => pointersIn(store, item)));
  const mayBeDescription = mayDescribe(store, id);

  function goes(item: Item): boolean {
    const { shelf, name } = item;
    // A picture that no record claims any more could be of any image.
    if (shelf === 'views') return ids.has(idOf(name)) || !claimed.has(name);
    if (shelf === 'reports') return true;
    if (shelf !== 'descriptions') return false;
    const described = descriptionSchema.safeParse(readJson(store, shelf, name)).data?.id;
    return described ? ids.has(described) : mayBeDescription(item.usedAt);
  }
  const removed = removeItems(items.filter((item) => made.has(item) || goes(item)));

  const sources = unique(receipts.map(({ path }) => path));
  const asLogged = sources.map((path) => JSON.stringify(path).slice(1, -1));
  for (const { shelf, name } of itemsOn(store, ['ledger', 'conversations', 'records', 'failures']))
    if (name.endsWith('.jsonl'))
      strikeOut(store, shelf, name, [...ids, ...(shelf === 'failures' ? asLogged : [])]);

  const others = [...against.map(({ other }) => other), ...receipts.map((receipt) => receipt.against)];
  return {
    id,
    removed,
    ids: [...ids],
    similar: unique(others).filter((other) => other.startsWith('img_') && !ids.has(other)),
    sources,
    sessions: unique(entries.map(({ sessionId }) => sessionId)),
  };
}
