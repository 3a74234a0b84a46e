import type { Layout } from '@imagegate/imaging';
import { around, countTokens, fitLayout, padded, type Region } from '@imagegate/imaging/light';
import { factorOf } from '../notes/wording.ts';
import { tokensOf } from '../views/layouts.ts';
import type { Analysis } from '../views/analysis.ts';

/** In pixels of the whole view: about three lines of text, enough to tell where the change is. */
const SURROUNDINGS_PX = 36;

/** A change that costs less than this is shown at full detail, so that a one-pixel shift isn't scaled away. */
const FULL_DETAIL_TOKENS = 120;

/** Dearer than this share of the whole view, a delta isn't worth the model's piecing together. */
const MAX_SHARE = 0.4;

/** More changes than this make the note longer than it is useful. */
const MAX_CHANGES = 6;

/** What one more picture adds to the note and the request. */
const PICTURE_OVERHEAD_TOKENS = 40;

/** Pictures that cover every change, or nothing when the whole view is the better answer. */
export function deltaLayouts(
  changes: readonly Region[],
  analysis: Analysis,
  single: boolean,
): Layout[] | undefined {
  const { facts, plan, settings } = analysis;
  const [first] = plan.slices;
  if (!first || changes.length > MAX_CHANGES) return undefined;
  const factor = factorOf(first);
  const margin = SURROUNDINGS_PX * factor;
  const layoutOf = (change: Region): Layout => {
    const source = padded(change, margin, facts);
    const readable = countTokens({
      width: Math.ceil(source.width / factor),
      height: Math.ceil(source.height / factor),
    });
    const tokens = Math.min(settings.limits.tokens, Math.max(FULL_DETAIL_TOKENS, readable));
    return fitLayout(source, { edge: Math.min(settings.limits.edge, settings.maxEdge ?? Infinity), tokens });
  };
  const cost = (layouts: readonly Layout[]) => tokensOf(layouts) + layouts.length * PICTURE_OVERHEAD_TOKENS;
  // The limits can force a long region below the scale at which its text is readable.
  const sharpEnough = (layouts: readonly Layout[]) =>
    layouts.every((layout) => factorOf(layout) <= factor * 1.02);
  const [best] = [[layoutOf(around(changes))], ...(single ? [] : [changes.map(layoutOf)])]
    .filter(sharpEnough)
    .sort((a, b) => cost(a) - cost(b));
  return best && tokensOf(best) <= MAX_SHARE * tokensOf(plan.slices) ? best : undefined;
}
