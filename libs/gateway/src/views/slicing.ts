import type { Original } from '../original.ts';
import { ifPossible, readJson, writeItem, type Store } from '../store/store.ts';
import { recordName, type Analysis, type ViewSettings } from './analysis.ts';

const nameOf = (original: Original, sessionId?: string): string => recordName(original, 'slicing', sessionId);

/**
 * Slices depend on the session's model and on rules, which a later zoom knows nothing of. They are also remembered
 * under no session, for a program that names one to `admit` but has none to `zoom` in.
 */
export function rememberSlicing(
  store: Store,
  original: Original,
  { plan, settings }: Analysis,
  sessionId?: string,
): void {
  if (plan.slices.length < 2) return;
  for (const session of new Set([sessionId, undefined]))
    ifPossible(() => writeItem(store, 'records', nameOf(original, session), JSON.stringify(settings)));
}

/** The settings under which this session's last note numbered the image's slices; failing that, anyone's. */
export const lastSlicing = (store: Store, original: Original, sessionId?: string): ViewSettings | undefined =>
  (readJson(store, 'records', nameOf(original, sessionId)) ??
    readJson(store, 'records', nameOf(original))) as ViewSettings | undefined;
