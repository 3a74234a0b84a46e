import { viewLimits } from '@imagegate/imaging/light';
import type { CompareOptions, Comparison, ImageReference } from '../contract.ts';
import type { Gate } from '../gate.ts';
import { noteOf, regionText, sizeText } from '../notes/wording.ts';
import { keepOriginal, loadImaging, loadOriginal } from '../original.ts';
import { ifPossible } from '../store/store.ts';
import { recordFollowUp } from './follow-up.ts';

export async function compare(
  gate: Gate,
  first: ImageReference,
  second: ImageReference,
  { model }: CompareOptions = {},
): Promise<Comparison> {
  const originals = await Promise.all([loadOriginal(gate, first), loadOriginal(gate, second)]);
  const [before, after] = await Promise.all([originals[0].bitmap(), originals[1].bitmap()]);
  for (const original of originals) ifPossible(() => keepOriginal(gate.store, original));
  const ids = [originals[0].id, originals[1].id] as const;

  const { diff, findChanges, renderChange } = await loadImaging();
  const { identical, regions, changedPixels } = diff(before, after);
  const view = identical ? undefined : await renderChange(before, after, regions, viewLimits(model));
  const resized = sizeText(before) !== sizeText(after);
  const note = noteOf(`${ids[0]} and ${ids[1]}`, [
    resized
      ? `${sizeText(before)} and ${sizeText(after)}, aligned at the top left.`
      : `both ${sizeText(after)}.`,
    identical
      ? 'Identical pixel for pixel.'
      : `${changedPixels} pixels differ, within ${regions.map(regionText).join(', ')}.`,
    view &&
      `The picture shows ${regionText(view.source)} before (left or top) and after, with the changes outlined in magenta.`,
    Math.max(before.frames, after.frames) > 1 && 'Only the first frames were compared.',
  ]);
  recordFollowUp(gate, 'compare', { id: ids[1], against: ids[0], pictures: view ? [view] : [], text: note });
  const { changes } = await findChanges(before, after);
  const pictures = view ? [{ ...view, parts: [] }] : [];
  return { ids, identical, regions, changes, pictures, view, note };
}
