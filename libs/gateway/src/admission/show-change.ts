import { singleView } from '@imagegate/imaging/light';
import type { Change } from '../conversation/find-change.ts';
import { deltaNote, unchangedNote } from '../notes/change-note.ts';
import { summaryOf } from '../notes/summary.ts';
import { textTokens } from '../notes/wording.ts';
import { NO_PICTURES, renderPictures } from '../pictures/render-pictures.ts';
import { tokensOf } from '../views/layouts.ts';
import type { Showable } from './incoming-image.ts';
import type { Presentation } from './presentation.ts';

export async function showChange(image: Showable, { base, regions, layouts }: Change): Promise<Presentation> {
  const { gate, original, analysis, hostCost } = image;
  const name = { id: base.row.id, noted: base.row.outcome !== 'untouched' };
  if (regions.length === 0) {
    const text = unchangedNote(image, name);
    const summary = summaryOf(analysis.facts, 'unchanged', hostCost.tokens, textTokens(text));
    return { outcome: 'unchanged', ...NO_PICTURES, text, summary, complete: true, base };
  }
  return {
    outcome: 'delta',
    ...(await renderPictures(gate, [original], layouts.map(singleView), analysis.settings.limits.bytes)),
    text: deltaNote(image, name, regions, layouts),
    summary: summaryOf(analysis.facts, 'only what changed', hostCost.tokens, tokensOf(layouts)),
    complete: true,
    base,
  };
}
