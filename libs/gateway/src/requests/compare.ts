import { around, viewLimits, type Region } from '@imagegate/imaging/light';
import { comparisonPicture } from '../changes/comparison-picture.ts';
import { findDifference } from '../changes/find-difference.ts';
import type { CompareOptions, Comparison, ImageReference } from '../contract.ts';
import type { Gate } from '../gate.ts';
import { comparisonNote, momentText } from '../notes/comparison-note.ts';
import { keepOriginal, loadImaging, loadOriginal } from '../original.ts';
import { renderPictures } from '../pictures/render-pictures.ts';
import { ifPossible } from '../store/store.ts';
import { clip } from '../views/layouts.ts';
import { knownRatio } from '../views/known-ratio.ts';
import { recordFollowUp } from './follow-up.ts';

export async function compare(
  gate: Gate,
  first: ImageReference,
  second: ImageReference,
  options: CompareOptions = {},
): Promise<Comparison> {
  const [old, now] = await Promise.all([loadOriginal(gate, first), loadOriginal(gate, second)]);
  const [before, after] = await Promise.all([old.bitmap(), now.bitmap()]);
  for (const original of [old, now]) ifPossible(() => keepOriginal(gate.store, original));
  const ids = [old.id, now.id] as const;

  const both = { width: Math.max(before.width, after.width), height: Math.max(before.height, after.height) };
  const ignore = (options.ignore ?? []).map((region) => clip(region, both));
  const difference = await findDifference(old, now, ignore);
  const { changes, scale } = difference;
  const regions: readonly Region[] =
    scale === 1 ? (await loadImaging()).diff(before, after, ignore) : changes.map(({ region }) => region);
  const identical = scale === 1 && regions.length === 0;

  const limits = viewLimits(options.model);
  const shown = identical ? undefined : comparisonPicture(difference, limits);
  const layouts = shown ? [shown.layout] : [];
  const { pictures } = await renderPictures({ ...gate, withViews: false }, [now, old], layouts, limits.bytes);
  const note = comparisonNote({
    ids,
    difference,
    identical,
    ignore,
    picture: shown?.excerpted,
    ratio: knownRatio(gate.store, now, after.density)?.ratio,
    moments: [momentText(old, before.frames), momentText(now, after.frames)],
  });
  recordFollowUp(gate, 'compare', { id: now.id, against: old.id, pictures, text: note });
  const [view] = pictures.map(({ parts, ...picture }) => ({
    ...picture,
    source: around(regions.length > 0 ? regions : parts.slice(-1).map(({ source }) => source)),
  }));
  return { ids, identical, regions, changes, pictures, view, note };
}
