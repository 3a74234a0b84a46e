// The one door for pixels: whatever reaches a model or a describer is made here, from decoded pixels or a safe original.
import { countTokens, partAlone, singleView, wholeOf, type PictureLayout } from '@imagegate/imaging/light';
import type { Picture, View } from '../contract.ts';
import type { Gate } from '../gate.ts';
import { loadImaging, type Original } from '../original.ts';
import { digest } from '../store/digest.ts';
import { ifPossible, readItem, readJson, touchItem, writeItem, type Store } from '../store/store.ts';
import { makeRoom } from '../store/upkeep.ts';
import { recordName, type Facts } from '../views/analysis.ts';

/** What the layouts' parts show, by their `image`. The first is the image at hand. */
export type Originals = readonly [Original, ...Original[]];

export interface Rendering {
  readonly pictures: readonly Picture[];
  /** Each part of each picture by itself, in order. Empty unless the gate is asked for them. */
  readonly views: readonly View[];
}

export const NO_PICTURES: Rendering = { pictures: [], views: [] };

type Encoded = Pick<Picture, 'bytes' | 'mediaType'>;

/** The stored bytes are checked against their hash, so a damaged file is never sent. */
function recall(store: Store, name: string): Encoded | undefined {
  const { hash, mediaType } = (readJson(store, 'records', name) ?? {}) as Partial<Encoded & { hash: string }>;
  if (typeof hash !== 'string' || !mediaType) return undefined;
  const bytes = readItem(store, 'views', hash);
  return bytes && digest(bytes) === hash && touchItem(store, 'views', hash)
    ? { bytes, mediaType }
    : undefined;
}

function nameOf(originals: Originals, layout: PictureLayout, maxBytes: number): string {
  const [first, ...others] = originals;
  const otherFrames = others.map(({ hash, frame }) => [hash, frame]);
  const otherIds = new Set(others.flatMap(({ id }) => (id === first.id ? [] : id)));
  return [...otherIds, recordName(first, 'picture', otherFrames, layout, maxBytes)].join('.');
}

function keep(store: Store, name: string, { bytes, mediaType }: Encoded): void {
  ifPossible(() => {
    const hash = digest(bytes);
    makeRoom(store, bytes.length);
    writeItem(store, 'views', hash, bytes);
    writeItem(store, 'records', name, JSON.stringify({ hash, mediaType }));
  });
}

/** Opens each original once, in order, and is done with it before the next: a recording's frames come off a stream. */
async function draw(
  originals: Originals,
  layouts: readonly PictureLayout[],
  maxBytes: number,
): Promise<Encoded[]> {
  if (layouts.length === 0) return [];
  const { composePicture, renderView } = await loadImaging();
  const views = layouts.map((): Awaited<ReturnType<typeof renderView>>[] => []);
  const parts = layouts.flatMap((layout, picture) => layout.parts.map((part, at) => ({ part, picture, at })));
  for (const [image, original] of originals.entries()) {
    const own = parts.filter(({ part }) => (part.image ?? 0) === image);
    if (own.length === 0) continue;
    const bitmap = await original.bitmap();
    await Promise.all(
      own.map(async ({ part, picture, at }) => (views[picture]![at] = await renderView(bitmap, part))),
    );
  }
  return Promise.all(layouts.map((layout, picture) => composePicture(views[picture]!, layout, { maxBytes })));
}

const pictureOf = (content: Encoded, { width, height, parts }: PictureLayout): Picture => ({
  ...content,
  width,
  height,
  tokens: countTokens({ width, height }),
  parts: parts.map(({ source, at }) => ({ source, at })),
});

const asViews = ({ parts, ...picture }: Picture): View[] =>
  parts.map(({ source }) => ({ ...picture, source }));

/** Renders each layout once, and from then on reads it from the store. */
export async function renderPictures(
  { store, withViews }: Pick<Gate, 'store' | 'withViews'>,
  originals: Originals,
  layouts: readonly PictureLayout[],
  maxBytes: number,
): Promise<Rendering> {
  const alone = withViews ? layouts.flatMap(({ parts }) => parts.map(partAlone)) : [];
  const named = (layout: PictureLayout) => nameOf(originals, layout, maxBytes);
  const wanted = new Map([...layouts, ...alone].map((layout) => [named(layout), layout]));
  const contents = new Map([...wanted.keys()].map((name) => [name, recall(store, name)]));
  const missing = [...wanted.values()].filter((layout) => !contents.get(named(layout)));
  for (const [at, content] of (await draw(originals, missing, maxBytes)).entries()) {
    contents.set(named(missing[at]!), content);
    keep(store, named(missing[at]!), content);
  }
  const pictureFor = (layout: PictureLayout) => pictureOf(contents.get(named(layout))!, layout);
  return { pictures: layouts.map(pictureFor), views: alone.map(pictureFor).flatMap(asViews) };
}

/** An original as its own picture, which only one that holds nothing but pixels may be. */
export function passOriginal({ bytes }: Original, facts: Facts): Rendering {
  if (!facts.safe) throw new Error('an original that may hold more than its pixels has to be encoded again');
  const mediaType = `image/${facts.format}` as Picture['mediaType'];
  const picture = pictureOf({ bytes, mediaType }, singleView({ ...facts, source: wholeOf(facts) }));
  return { pictures: [picture], views: asViews(picture) };
}

/** Whether these bytes are a picture that the gate made. */
export const isOwnPicture = (store: Store, { hash }: Original): boolean => touchItem(store, 'views', hash);
