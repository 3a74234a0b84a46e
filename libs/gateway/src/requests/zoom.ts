import { fitLayout, singleView } from '@imagegate/imaging/light';
import type { ImageReference, Zoom, ZoomOptions } from '../contract.ts';
import type { Gate } from '../gate.ts';
import { partNote, viewNote, type Subject } from '../notes/view-note.ts';
import { keepOriginal, loadOriginal, type Original } from '../original.ts';
import { zoomPdf } from '../pdf/zoom-pdf.ts';
import { ifPossible } from '../store/store.ts';
import { clip, numbered } from '../views/layouts.ts';
import { magnified } from '../views/magnify.ts';
import { lastSlicing, rememberSlicing } from '../views/slicing.ts';
import { renderPictures } from '../pictures/render-pictures.ts';
import { viewSettingsOf, analyse, type Analysis } from '../views/analysis.ts';
import { recordFollowUp } from './follow-up.ts';

function framing(subject: Subject, { region, slice, magnify }: ZoomOptions) {
  const { analysis } = subject;
  const { facts, plan, settings } = analysis;
  if (region) {
    const source = clip(region, facts);
    const enlarged = magnify ? magnified(source) : undefined;
    const layout = enlarged ?? fitLayout(source, settings.limits);
    const label = enlarged && `magnified ${enlarged.width / source.width} times`;
    return { layouts: [singleView(layout)], note: partNote(subject, layout, label) };
  }
  if (slice !== undefined) {
    const layout = numbered(plan.slices, slice, 'slice');
    return {
      layouts: [singleView(layout)],
      note: partNote(subject, layout, `slice ${slice} of ${plan.slices.length}`),
    };
  }
  return { layouts: plan.selection.pictures, note: viewNote(subject, plan.selection) };
}

function momentText({ seconds, video, isChosen }: Original): string | undefined {
  if (seconds !== undefined) return `This is the recording at ${seconds} s.`;
  return video && !isChosen
    ? 'This is the start of the recording. Give a time, in seconds, for a later moment.'
    : undefined;
}

async function crop(
  gate: Gate,
  original: Original,
  analysis: Analysis,
  options: ZoomOptions,
  remark?: string,
) {
  const subject: Subject = { original, analysis, route: { kind: 'tools' } };
  const { layouts, note } = framing(subject, options);
  const rendering = await renderPictures(gate, [original], layouts, analysis.settings.limits.bytes);
  const aside = remark ?? momentText(original);
  return { ...rendering, note: aside ? `${note}\n[imagegate: ${aside}]` : note };
}

export async function zoom(gate: Gate, image: ImageReference, options: ZoomOptions): Promise<Zoom> {
  const { store, policy } = gate;
  const session = gate.host.currentSession();
  const original = await loadOriginal(gate, image, options.frame);
  const settings =
    (!options.region && lastSlicing(store, original, session)) || viewSettingsOf(policy, options.model);
  const analysis = await analyse(store, original, settings);
  ifPossible(() => keepOriginal(store, original));
  if (!options.region) rememberSlicing(store, original, analysis, session);
  const region = options.region && clip(options.region, analysis.facts);
  const fromPdf = region && (await zoomPdf(gate, original, analysis, region, options.signal));
  const { pictures, views, note } =
    fromPdf && 'pictures' in fromPdf
      ? fromPdf
      : await crop(gate, original, analysis, options, fromPdf?.remark);
  recordFollowUp(gate, 'zoom', { id: original.id, pictures, text: note });
  return { id: original.id, pictures, views, note };
}
