import { originalThumbnail, pixelsOf, thumbnailOf, type Thumbnail } from '@imagegate/gateway/images';
import { readPicture, type LogEntry, type Store, type StoredPicture } from '@imagegate/gateway/store';
import pMap from 'p-map';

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

/** Sent pictures go in as they are until they add up to this, newest first. A browser opens that much in a second or two. */
const EXACT_BYTES = 40_000_000;

/** Each holds a decoded original, and sharp has four threads. */
const AT_ONCE = 3;

/** `entries` and the result are newest first. */
export function gatherImages(
  store: Store,
  entries: readonly LogEntry[],
  onDone: () => void = () => {},
): Promise<ReportedImage[]> {
  const byId = new Map<string, LogEntry[]>();
  for (const entry of entries) if (!byId.get(entry.id)?.unshift(entry)) byId.set(entry.id, [entry]);
  const width = byId.size > FEW_IMAGES ? COPY_WIDTH.many : COPY_WIDTH.few;
  let room = EXACT_BYTES;

  async function embed(picture: StoredPicture): Promise<[string, Embedded][]> {
    const bytes = readPicture(store, picture);
    if (!bytes) return [];
    const exact = (room -= bytes.length) >= 0;
    const base64 = exact
      ? bytes.toString('base64')
      : (await thumbnailOf(await pixelsOf(bytes), COPY_WIDTH.many)).base64;
    return [[picture.hash, { mediaType: exact ? picture.mediaType : 'image/webp', base64, exact }]];
  }

  async function gather([id, own]: [string, LogEntry[]]): Promise<ReportedImage> {
    const distinct = new Map(
      own.flatMap(({ pictures }) => pictures).map((picture) => [picture.hash, picture]),
    );
    const pictures = new Map((await Promise.all([...distinct.values()].map(embed))).flat());
    const original = await originalThumbnail(store, id, width);
    onDone();
    return { id, original, entries: own, pictures };
  }
  return pMap(byId, gather, { concurrency: AT_ONCE });
}
