import { hostTokens } from '@imagegate/imaging/light';
import type { ImageReference, Viewing, ViewOptions } from '../contract.ts';
import type { Gate } from '../gate.ts';
import { untouchedSummary, viewSummary } from '../notes/summary.ts';
import { viewNote } from '../notes/view-note.ts';
import { keepOriginal, loadOriginal } from '../original.ts';
import { treatmentOf } from '../policy/treatment.ts';
import { ifPossible } from '../store/store.ts';
import { tokensOf } from '../views/layouts.ts';
import { needsNoChange, originalAsView, viewsOf } from '../views/stored-view.ts';
import { lookOf, surveyOf } from '../views/survey.ts';

export async function view(
  gate: Gate,
  image: ImageReference,
  { frame, model }: ViewOptions,
): Promise<Viewing> {
  const { store, policy, cwd } = gate;
  const original = await loadOriginal(gate, image, frame);
  const treatment = treatmentOf(
    { ...policy, mode: 'direct' },
    { way: 'read', tool: 'Read', path: original.path },
    cwd,
  );
  const survey = await surveyOf(store, original, lookOf(treatment, model));
  const { facts, plan, look } = survey;
  ifPossible(() => keepOriginal(store, original));

  const unchanged = needsNoChange(original, survey);
  const views = unchanged
    ? [originalAsView(original, facts)]
    : await viewsOf(store, original, plan.slices, look.limits.bytes);
  const before = hostTokens(facts, model);
  const { width, height, format, frames } = facts;
  return {
    id: original.id,
    original: { width, height, format, frames, bytes: original.bytes.length },
    views,
    note: unchanged ? '' : viewNote({ original, survey, route: { kind: 'none' } }, { slices: plan.slices }),
    summary: unchanged ? untouchedSummary(facts, tokensOf(views)) : viewSummary(survey, views, before),
    textSize: plan.textSize,
    hostTokens: before,
  };
}
