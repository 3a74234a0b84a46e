import { fitLayout } from '@imagegate/imaging/light';
import type { Zoom, ZoomOptions } from '../contract.ts';
import type { Gate } from '../gate.ts';
import { partNote, viewNote, type Subject } from '../notes/view-note.ts';
import { loadOriginal } from '../original.ts';
import { clip, layoutsOf, numbered, select } from '../views/layouts.ts';
import { lastSlicing, rememberSlicing } from '../views/slicing.ts';
import { viewsOf } from '../views/stored-view.ts';
import { lookOf, surveyOf } from '../views/survey.ts';
import { recordFollowUp } from './follow-up.ts';

function framing(subject: Subject, { region, slice }: ZoomOptions, ceiling: number) {
  const { survey } = subject;
  const { facts, plan, look } = survey;
  if (region) {
    const layout = fitLayout(clip(region, facts), look.limits);
    return { layouts: [layout], note: partNote(subject, layout) };
  }
  if (slice !== undefined) {
    const layout = numbered(plan.slices, slice, 'slice');
    return { layouts: [layout], note: partNote(subject, layout, `slice ${slice} of ${plan.slices.length}`) };
  }
  const selection = select(survey, ceiling);
  return { layouts: layoutsOf(selection), note: viewNote(subject, selection) };
}

export async function zoom(gate: Gate, id: string, options: ZoomOptions): Promise<Zoom> {
  const { store, policy } = gate;
  const original = await loadOriginal(gate, { id }, options.frame);
  const look = (!options.region && lastSlicing(store, original)) || lookOf(policy, options.model);
  const survey = await surveyOf(store, original, look);
  if (!options.region) rememberSlicing(store, original, survey);
  const { layouts, note } = framing(
    { original, survey, route: { kind: 'tools' } },
    options,
    policy.imageTokens,
  );
  const views = await viewsOf(store, original, layouts, look.limits.bytes);
  recordFollowUp(gate, 'zoom', { id: original.id, views, text: note });
  return { id: original.id, views, note };
}
