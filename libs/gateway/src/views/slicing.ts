import type { Original } from '../original.ts';
import { ifPossible, readJson, writeItem, type Store } from '../store/store.ts';
import { recordName, type Look, type Survey } from './survey.ts';

/** Slices depend on the session's model and on rules, which a later zoom knows nothing of. */
export function rememberSlicing(store: Store, original: Original, { plan, look }: Survey): void {
  if (plan.slices.length > 1)
    ifPossible(() => writeItem(store, 'records', recordName(original, 'slicing'), JSON.stringify(look)));
}

/** The look under which the last note numbered this image's slices. */
export const lastSlicing = (store: Store, original: Original): Look | undefined =>
  readJson(store, 'records', recordName(original, 'slicing')) as Look | undefined;
