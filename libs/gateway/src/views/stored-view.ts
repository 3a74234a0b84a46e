import type { Layout } from '@imagegate/imaging';
import { countTokens, wholeOf } from '@imagegate/imaging/light';
import type { View } from '../contract.ts';
import { loadImaging, type Original } from '../original.ts';
import { digest } from '../store/digest.ts';
import { ifPossible, readItem, readJson, touchItem, writeItem, type Store } from '../store/store.ts';
import { makeRoom } from '../store/upkeep.ts';
import { recordName, type Facts, type Survey } from './survey.ts';

type ViewRecord = Omit<View, 'bytes'> & { readonly hash: string };

/** Renders a layout once. The stored bytes are checked against their hash, so a damaged file is never sent. */
export async function viewOf(
  store: Store,
  original: Original,
  layout: Layout,
  maxBytes: number,
): Promise<View> {
  const name = recordName(original, 'view', layout, maxBytes);
  const record = readJson(store, 'records', name) as ViewRecord | undefined;
  if (typeof record?.hash === 'string') {
    const { hash, ...view } = record;
    const bytes = readItem(store, 'views', hash);
    if (bytes && digest(bytes) === hash && touchItem(store, 'views', hash)) return { ...view, bytes };
  }
  const { render } = await loadImaging();
  const { bytes, ...view } = await render(await original.picture(), layout, { maxBytes });
  ifPossible(() => {
    const hash = digest(bytes);
    makeRoom(store, bytes.length);
    writeItem(store, 'views', hash, bytes);
    writeItem(store, 'records', name, JSON.stringify({ ...view, hash } satisfies ViewRecord));
  });
  return { ...view, bytes };
}

export const viewsOf = (store: Store, original: Original, layouts: readonly Layout[], maxBytes: number) =>
  Promise.all(layouts.map((layout) => viewOf(store, original, layout, maxBytes)));

/** Whether these bytes are a view that the gate made. */
export const isOwnView = (store: Store, { hash }: Original): boolean => touchItem(store, 'views', hash);

export const canGoAsItIs = ({ bytes }: Original, { facts, look: { limits } }: Survey): boolean =>
  facts.safe &&
  bytes.length <= limits.bytes &&
  Math.max(facts.width, facts.height) <= limits.edge &&
  countTokens(facts) <= limits.tokens;

/** Whether the plan gains nothing over the original. */
export function needsNoChange(original: Original, survey: Survey): boolean {
  const { facts, plan } = survey;
  const [only, ...others] = plan.slices;
  return (
    others.length === 0 &&
    only?.width === facts.width &&
    only.height === facts.height &&
    canGoAsItIs(original, survey)
  );
}

/** A safe original, as its own view. */
export const originalAsView = ({ bytes }: Original, facts: Facts): View => ({
  bytes,
  mediaType: `image/${facts.format}` as View['mediaType'],
  width: facts.width,
  height: facts.height,
  tokens: countTokens(facts),
  source: wholeOf(facts),
});
