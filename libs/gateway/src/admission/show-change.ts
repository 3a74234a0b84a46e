import type { Delta } from '../conversation/find-delta.ts';
import { deltaNote, unchangedNote } from '../notes/change-note.ts';
import { summaryOf } from '../notes/summary.ts';
import { textTokens } from '../notes/wording.ts';
import { NO_PICTURES, renderPictures } from '../pictures/render-pictures.ts';
import { tokensOf } from '../views/layouts.ts';
import type { Showable } from './incoming-image.ts';
import type { Presentation } from './presentation.ts';

export async function showChange(image: Showable, delta: Delta): Promise<Presentation> {
  const { gate, original, analysis, hostCost } = image;
  const { base, shown } = delta;
  if (!shown) {
    const text = unchangedNote(image, delta);
    const summary = summaryOf(analysis.facts, 'unchanged', hostCost.tokens, textTokens(text));
    return { outcome: 'unchanged', ...NO_PICTURES, text, summary, complete: true, base };
  }
  const layouts = [shown.picture.layout];
  return {
    outcome: 'delta',
    ...(await renderPictures(gate, [original, shown.before], layouts, analysis.settings.limits.bytes)),
    text: deltaNote(image, delta, shown.picture),
    summary: summaryOf(analysis.facts, 'only what changed', hostCost.tokens, tokensOf(layouts)),
    complete: true,
    base,
  };
}
