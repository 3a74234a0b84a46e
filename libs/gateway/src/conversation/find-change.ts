import type { Layout } from '@imagegate/imaging';
import type { Region } from '@imagegate/imaging/light';
import { loadImaging, storedOriginal, type Original } from '../original.ts';
import type { Store } from '../store/store.ts';
import type { Analysis } from '../views/analysis.ts';
import { MAX_DELTAS_IN_A_ROW, type Base } from './delta-bases.ts';
import { deltaLayouts } from './delta-layouts.ts';

/** Two cover a loop that alternates between pages; each one costs a decode. */
const BASES_COMPARED = 2;

/** With no regions, the pixels are identical. */
export interface Change {
  readonly base: Base;
  readonly regions: readonly Region[];
  readonly layouts: readonly Layout[];
}

/** How `original` can be told as a change to one of `bases`, if it can. */
export async function findChange(
  store: Store,
  original: Original,
  analysis: Analysis,
  bases: readonly Base[],
  single: boolean,
): Promise<Change | undefined> {
  const same = bases.find(({ row }) => row.id === original.id && row.frame === original.frame);
  if (same) return { base: same, regions: [], layouts: [] };
  for (const base of bases.slice(0, BASES_COMPARED)) {
    const before = storedOriginal(store, base.row.id, base.row.frame);
    if (!before) continue;
    const { diff } = await loadImaging();
    const { identical, regions } = diff(...(await Promise.all([before.bitmap(), original.bitmap()])));
    if (identical) return { base, regions: [], layouts: [] };
    const layouts = deltaLayouts(regions, analysis, single);
    if (layouts) return base.chain.length > MAX_DELTAS_IN_A_ROW ? undefined : { base, regions, layouts };
  }
  return undefined;
}
