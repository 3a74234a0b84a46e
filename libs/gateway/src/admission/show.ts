import type { Layout, Selection } from '@imagegate/imaging';
import { singleView } from '@imagegate/imaging/light';
import { summaryOf, untouchedSummary, viewSummary } from '../notes/summary.ts';
import { partNote, viewNote } from '../notes/view-note.ts';
import { passOriginal, renderPictures } from '../pictures/render-pictures.ts';
import { showKeyFrames } from '../recordings/show-key-frames.ts';
import { tokensOf } from '../views/layouts.ts';
import { rememberSlicing } from '../views/slicing.ts';
import type { PixelDecision } from './decide.ts';
import type { Showable } from './incoming-image.ts';
import type { Presentation } from './presentation.ts';
import { showChange } from './show-change.ts';

function showUntouched({ original, analysis: { facts } }: Showable): Presentation {
  const summary = untouchedSummary(facts, tokensOf([facts]));
  return { outcome: 'untouched', ...passOriginal(original, facts), text: '', summary, complete: true };
}

async function showWhole(image: Showable, selection: Selection): Promise<Presentation> {
  const { gate, original, analysis, hostCost, conversation } = image;
  const rendering = await renderPictures(
    gate,
    [original],
    selection.pictures,
    analysis.settings.limits.bytes,
  );
  rememberSlicing(gate.store, original, analysis, conversation.sessionId);
  return {
    outcome: 'view',
    ...rendering,
    text: viewNote(image, selection),
    summary: viewSummary(analysis, rendering.pictures, hostCost.tokens),
    complete: selection.slices.length === analysis.plan.slices.length,
  };
}

async function showPart(image: Showable, layout: Layout, label: string): Promise<Presentation> {
  const { gate, original, analysis } = image;
  return {
    outcome: 'view',
    ...(await renderPictures(gate, [original], [singleView(layout)], analysis.settings.limits.bytes)),
    text: partNote(image, layout, label),
    summary: summaryOf(analysis.facts, label, 0, tokensOf([layout])),
    complete: false,
  };
}

/** Makes the pictures and the note that a decision calls for. */
export async function show(image: Showable, decision: PixelDecision): Promise<Presentation> {
  switch (decision.kind) {
    case 'untouched':
      return showUntouched(image);
    case 'whole':
      return showWhole(image, decision.selection);
    case 'part':
      return showPart(image, decision.layout, decision.label);
    case 'key-frames':
      return showKeyFrames(image, decision.keyFrames);
    case 'delta':
      return showChange(image, decision.delta);
  }
}
