import { budgetWarning, isNear, isOver, spendingWith } from '../conversation/budget.ts';
import { readContext, readContextAt } from '../conversation/context.ts';
import { basesFor } from '../conversation/delta-bases.ts';
import { findDelta, type Delta } from '../conversation/find-delta.ts';
import { mayReplaceView } from '../conversation/may-replace-view.ts';
import { spotsOf } from '../conversation/restless-spots.ts';
import type { SentLog, SentRow } from '../conversation/sent-log.ts';
import type { Context } from '../host.ts';
import { sinceNote } from '../notes/change-note.ts';
import { keyOf } from '../store/digest.ts';
import { decide, decidePixels, mayBeDelta, type PixelDecision } from './decide.ts';
import { describeInstead } from './describe-instead.ts';
import type { IncomingImage } from './incoming-image.ts';
import type { Presentation } from './presentation.ts';
import { show } from './show.ts';

/** Not the height: a full page that grew is still the same page. */
const shapeOf = ({ analysis: { facts, settings } }: IncomingImage): string =>
  keyOf(facts.width, settings).slice(0, 12);

/** Whether an image was shown as a whole, if only by its first slices and an overview, so that a delta can refer to it. */
const mayBeBase = ({ options, footage }: IncomingImage, { outcome }: Presentation): boolean =>
  outcome !== 'description' && !options.part && !footage;

const rowOf = (incoming: IncomingImage, ticket: string, presentation: Presentation): SentRow => ({
  ticket,
  time: Date.now(),
  call: incoming.origin.toolUseId,
  frontend: incoming.origin.frontend ?? 'sdk',
  id: incoming.original.id,
  frame: incoming.original.frame,
  outcome: presentation.outcome,
  sizes: presentation.pictures.map((picture) => picture.bytes.length),
  shape: mayBeBase(incoming, presentation) ? shapeOf(incoming) : undefined,
  basis: [...(presentation.base?.chain ?? [])],
});

/** How the image differs from one that the agent holds, and whether that may go in place of a whole view. */
async function compareWithEarlier(
  incoming: IncomingImage,
  log: SentLog,
  context: Context,
): Promise<{ delta?: Delta | undefined; replacesView?: boolean }> {
  const { gate, original, origin, analysis, conversation } = incoming;
  if (!mayBeDelta(incoming)) return {};
  const rows = log.read().filter((row) => row.call !== origin.toolUseId);
  const bases = basesFor(shapeOf(incoming), rows, context, Date.now());
  const delta = await findDelta(gate.store, original, analysis, bases);
  if (!delta) return {};
  const whole = decidePixels(incoming);
  const isSliced = whole.kind === 'whole' && !!whole.selection.overview;
  const latest = await readContextAt(gate, conversation, origin.toolUseId);
  return {
    delta,
    replacesView: mayReplaceView(delta, rows.at(-1), latest, isSliced),
  };
}

/** A whole view that could be compared also says what changed. */
async function showWith(
  incoming: IncomingImage,
  decision: PixelDecision,
  delta: Delta | undefined,
): Promise<Presentation> {
  const shown = await show(incoming, decision);
  if (!delta || decision.kind === 'delta') return shown;
  return { ...shown, text: [shown.text, sinceNote(incoming, delta)].filter(Boolean).join('\n') };
}

/** Gives `decide` what the conversation adds, carries its decision out, and enters that in the agent's log. */
export async function present(incoming: IncomingImage, log: SentLog): Promise<Presentation> {
  const { gate, original, origin, conversation, treatment, options } = incoming;
  const { budget } = gate.policy;
  const ticket = origin.toolUseId
    ? keyOf(origin.toolUseId, original.id, options.part).slice(0, 12)
    : Math.random().toString(36).slice(2);
  const context = readContext(gate, conversation);
  const { delta, replacesView } = await compareWithEarlier(incoming, log, context);
  const spots = delta && spotsOf(delta.changes, delta.streaks);
  const enter = (presentation: Presentation, nearBudget?: boolean) => {
    log.append({ ...rowOf(incoming, ticket, presentation), spots, nearBudget });
    return presentation;
  };
  const circumstances = { ...incoming, delta: replacesView ? delta : undefined };
  const decision = decide(circumstances);
  if (decision.kind === 'description')
    return enter(await describeInstead(incoming, () => showWith(incoming, decision.otherwise, delta)));

  // Entered before the budget is read, so that of several parallel calls each counts the ones ahead of it.
  const shown = enter(await showWith(incoming, decision, delta));
  if (treatment.mode !== 'auto' || shown.pictures.length === 0) return shown;
  const ahead = () => {
    const rows = log.read();
    const place = rows.findIndex((row) => row.ticket === ticket);
    return rows.slice(0, Math.max(0, place));
  };
  const spending = spendingWith(rowOf(incoming, ticket, shown), ahead(), context);
  if (!isNear(spending, budget)) return shown;

  enter(shown, true);
  const warned = ahead().some((row) => row.nearBudget && row.time > (context.resetAt ?? 0));
  const { kind } = decide({ ...circumstances, overBudget: isOver(spending, budget) });
  const sent =
    kind === 'description' ? enter(await describeInstead(incoming, async () => shown), true) : shown;
  return warned
    ? sent
    : { ...sent, warning: [budgetWarning(spending, budget), sent.warning].join(' ').trim() };
}
