import { summaryOf, untouchedSummary, viewSummary } from '../notes/summary.ts';
import { deltaNote, unchangedNote } from '../notes/change-note.ts';
import { partNote, viewNote } from '../notes/view-note.ts';
import { textTokens } from '../notes/wording.ts';
import type { Change } from '../conversation/find-change.ts';
import { layoutsOf, numbered, partsOf, select, tokensOf } from '../views/layouts.ts';
import { rememberSlicing } from '../views/slicing.ts';
import { canGoAsItIs, isOwnView, needsNoChange, originalAsView, viewsOf } from '../views/stored-view.ts';
import type { Answer, Passage } from './passage.ts';

/** The whole image as pixels: untouched, one view, or slices up to the ceiling. */
export async function showWhole(passage: Passage): Promise<Answer> {
  const { gate, original, survey, treatment, options, hostTokens } = passage;
  const selection = select(survey, treatment.imageTokens, options.single);
  const gatedBefore = canGoAsItIs(original, survey) && isOwnView(gate.store, original);
  if (gatedBefore || (!selection.overview && needsNoChange(original, survey))) {
    const view = originalAsView(original, survey.facts);
    return {
      outcome: 'untouched',
      pictures: [view],
      text: '',
      summary: untouchedSummary(view, view.tokens),
      complete: true,
    };
  }
  const pictures = await viewsOf(gate.store, original, layoutsOf(selection), survey.look.limits.bytes);
  rememberSlicing(gate.store, original, survey);
  return {
    outcome: 'view',
    pictures,
    text: viewNote(passage, selection),
    summary: viewSummary(survey, pictures, hostTokens),
    complete: !selection.overview,
  };
}

export async function showPart(passage: Passage, number: number): Promise<Answer> {
  const { gate, original, survey } = passage;
  const parts = partsOf(survey);
  const layout = numbered(parts, number, 'part');
  const pictures = await viewsOf(gate.store, original, [layout], survey.look.limits.bytes);
  const label = `part ${number} of ${parts.length}`;
  return {
    outcome: 'view',
    pictures,
    text: partNote(passage, layout, label),
    summary: summaryOf(survey.facts, label, 0, tokensOf(pictures)),
    complete: false,
  };
}

export async function showChange(passage: Passage, { base, regions, layouts }: Change): Promise<Answer> {
  const { gate, original, survey, hostTokens } = passage;
  const name = { id: base.row.id, noted: base.row.outcome !== 'untouched' };
  if (regions.length === 0) {
    const text = unchangedNote(passage, name);
    const summary = summaryOf(survey.facts, 'unchanged', hostTokens, textTokens(text));
    return { outcome: 'unchanged', pictures: [], text, summary, complete: true, base };
  }
  const pictures = await viewsOf(gate.store, original, layouts, survey.look.limits.bytes);
  return {
    outcome: 'delta',
    pictures,
    text: deltaNote(passage, name, regions, layouts),
    summary: summaryOf(survey.facts, 'only what changed', hostTokens, tokensOf(pictures)),
    complete: true,
    base,
  };
}
