// The first release named its records by a digest alone. Whose one is shows only by working out its name again.
import { wholeOf } from '@imagegate/imaging/light';
import * as z from 'zod/mini';
import { digest, keyOf } from './digest.ts';
import { storedPictureSchema, type StoredPicture } from './receipts.ts';
import { listShelf, readItem, readJson, type Store } from './store.ts';

const OPAQUE_NAME = /^[0-9a-f]{32}\.json$/;

/** That release's `IMAGING_VERSION`. */
const VERSION = 1;

/** The limits on a view's bytes that it used by itself: for a tool's result, and for an `@` file. */
const BYTE_LIMITS = [500_000, 262_144];

/** `look` and `source` stay as they were read, since a name depends on the order of their keys. */
const recordSchema = z.looseObject({
  facts: z.optional(z.object({ frames: z.number() })),
  look: z.optional(z.unknown()),
  source: z.optional(z.unknown()),
});

const lookSchema = z.object({ limits: z.object({ bytes: z.number() }) });

export type OpaqueRecord = z.infer<typeof recordSchema> & { readonly name: string };

export const readOpaqueRecords = (store: Store): OpaqueRecord[] =>
  listShelf(store, 'records')
    .filter((name) => OPAQUE_NAME.test(name))
    .map((name) => ({ ...recordSchema.safeParse(readJson(store, 'records', name)).data, name }));

/** Those of `records` that are made from one image. There is no telling once its original has gone. */
export function opaqueRecordsOf(
  store: Store,
  id: string,
  records: readonly OpaqueRecord[],
): OpaqueRecord[] | undefined {
  if (records.length === 0) return [];
  const original = readItem(store, 'originals', id);
  if (!original) return undefined;
  const hash = digest(original);
  const nameOf = (frame: number, ...parts: unknown[]) => `${keyOf(VERSION, hash, frame, ...parts)}.json`;
  const names = new Set(records.map(({ name }) => name));
  const mostFrames = records.reduce((most, { facts }) => Math.max(most, facts?.frames ?? 1), 1);
  const frames = Array.from({ length: mostFrames }, (_, index) => index + 1).filter(
    (frame) => frame === 1 || names.has(nameOf(frame, 'measurements')),
  );
  const asked = records.flatMap(({ look }) => lookSchema.safeParse(look).data?.limits.bytes ?? []);
  const byteLimits = [...new Set([...BYTE_LIMITS, ...asked])];

  function possibleNames({ look, source, width, height }: OpaqueRecord, frame: number): string[] {
    if (look) return [nameOf(frame, 'plan', look)];
    if (source) return byteLimits.map((bytes) => nameOf(frame, 'view', { width, height, source }, bytes));
    return [nameOf(frame, 'measurements'), nameOf(frame, 'slicing')];
  }
  return records.filter((record) =>
    frames.some((frame) => possibleNames(record, frame).includes(record.name)),
  );
}

/** The picture that a record points to, if it is one of a view. */
export function pictureIn(record: OpaqueRecord): StoredPicture | undefined {
  const at = wholeOf({ width: Number(record['width']), height: Number(record['height']) });
  return storedPictureSchema.safeParse({ ...record, parts: [{ source: record.source, at }] }).data;
}
