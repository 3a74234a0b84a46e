import type { ViewPlan } from '@imagegate/imaging';
import { hostTokens, singleView } from '@imagegate/imaging/light';
import { decidePixels } from '../admission/decide.ts';
import { show } from '../admission/show.ts';
import type { ImageReference, Viewing, ViewOptions } from '../contract.ts';
import type { Gate } from '../gate.ts';
import { NO_COST } from '../host.ts';
import { keepOriginal, loadOriginal } from '../original.ts';
import { renderPictures } from '../pictures/render-pictures.ts';
import { treatmentOf } from '../policy/treatment.ts';
import { examine } from '../recordings/examine.ts';
import { recordReceipt } from '../store/receipts.ts';
import { ifPossible } from '../store/store.ts';
import { viewSettingsOf } from '../views/analysis.ts';

const isEveryView = ({ slices, closeUps, selection }: ViewPlan): boolean =>
  !selection.overview &&
  !selection.frame &&
  selection.closeUps.length === closeUps.length &&
  selection.slices.length === slices.length;

export async function view(gate: Gate, image: ImageReference, options: ViewOptions): Promise<Viewing> {
  const { frame, model } = options;
  const { store, policy, cwd } = gate;
  const original = await loadOriginal(gate, image, frame);
  const treatment = treatmentOf(
    { ...policy, mode: 'direct' },
    { way: 'read', tool: 'Read', path: original.path },
    cwd,
  );
  const { analysis, footage } = await examine(gate, original, viewSettingsOf(treatment, model), options);
  const { facts, plan, settings } = analysis;
  const bytes = original.size;
  ifPossible(() => keepOriginal(store, original));

  const decision = decidePixels({ treatment, way: 'read', options: {}, analysis, footage, bytes });
  const hostCost = original.video ? NO_COST : { tokens: hostTokens(facts, model), bytes };
  const shown = await show(
    { gate, original, analysis, route: { kind: 'none' }, hostCost, conversation: {} },
    decision,
  );
  // `views` are every slice and close-up, though a conversation gets slices only up to its ceiling.
  const { views } =
    decision.kind !== 'whole' || isEveryView(plan) || !gate.withViews
      ? shown
      : await renderPictures(
          gate,
          [original],
          [...plan.slices, ...plan.closeUps].map(singleView),
          settings.limits.bytes,
        );
  const { pictures, text: note, summary } = shown;
  recordReceipt(store, original.id, {
    time: Date.now(),
    path: original.path,
    preview: { summary },
    pictures,
    note,
  });
  const { width, height, format, frames } = facts;
  return {
    id: original.id,
    original: { width, height, format, frames, bytes },
    pictures,
    views,
    note,
    summary,
    textSize: plan.textSize,
    hostTokens: hostCost.tokens,
    moments:
      decision.kind === 'key-frames'
        ? decision.keyFrames.shown.map(({ moment: { seconds } }) => ({ seconds }))
        : undefined,
  };
}
