import { originalThumbnail, pixelsOf, thumbnailOf, type Thumbnail } from '@imagegate/gateway/images';
import { readPicture, type LogEntry, type Store, type StoredPicture } from '@imagegate/gateway/store';
import pMap, { pMapSkip } from 'p-map';

/** A picture as the page holds it. */
export interface Embedded {
  readonly mediaType: string;
  readonly base64: string;
  /** Whether these are the very bytes that were sent. */
  readonly exact: boolean;
}

/** One original, and all that went to models for it. */
export interface ReportedImage {
  readonly id: string;
  readonly original: Thumbnail | undefined;
  /** Oldest first. */
  readonly entries: readonly LogEntry[];
  /** By hash. One that is no longer stored is absent. */
  readonly pictures: ReadonlyMap<string, Embedded>;
}

/** The width of an original's copy: the most that Claude Code sends, and in a long report a column's on a dense screen. */
const COPY_WIDTH = { few: 2000, many: 1000 };
const FEW_IMAGES = 40;

/** Sent pictures go in as they are until they add up to this: about 500 screenshots. */
const EXACT_BYTES = 40_000_000;

/** No more images go in once the page holds this much base64, which a browser takes several seconds to open. */
const PAGE_BYTES = 200_000_000;

/** Each holds a decoded original, and sharp has four threads. */
const AT_ONCE = 3;

/** `entries` and the result are newest first. The oldest images are left out when the page is full. */
export function gatherImages(
  store: Store,
  entries: readonly LogEntry[],
  onDone: () => void,
): Promise<ReportedImage[]> {
  const byId = new Map<string, LogEntry[]>();
  for (const entry of entries) if (!byId.get(entry.id)?.unshift(entry)) byId.set(entry.id, [entry]);
  const width = byId.size > FEW_IMAGES ? COPY_WIDTH.many : COPY_WIDTH.few;
  let [exactRoom, pageRoom] = [EXACT_BYTES, PAGE_BYTES];

  async function embed(picture: StoredPicture): Promise<[string, Embedded][]> {
    const bytes = readPicture(store, picture);
    if (!bytes) return [];
    const exact = (exactRoom -= bytes.length) >= 0;
    const base64 = exact
      ? bytes.toString('base64')
      : (await thumbnailOf(await pixelsOf(bytes), COPY_WIDTH.many)).base64;
    return [[picture.hash, { mediaType: exact ? picture.mediaType : 'image/webp', base64, exact }]];
  }

  async function gather([id, own]: [string, LogEntry[]]): Promise<ReportedImage | typeof pMapSkip> {
    if (pageRoom < 0) return pMapSkip;
    const distinct = new Map(
      own.flatMap(({ pictures }) => pictures).map((picture) => [picture.hash, picture]),
    );
    const pictures = new Map((await Promise.all([...distinct.values()].map(embed))).flat());
    const original = await originalThumbnail(store, id, width);
    for (const image of [original, ...pictures.values()]) pageRoom -= image?.base64.length ?? 0;
    onDone();
    return { id, original, entries: own, pictures };
  }
  return pMap(byId, gather, { concurrency: AT_ONCE });
}
