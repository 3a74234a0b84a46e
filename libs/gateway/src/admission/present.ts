import { budgetWarning, isNear, isOver, spendingWith } from '../conversation/budget.ts';
import { readContext } from '../conversation/context.ts';
import { basesFor } from '../conversation/delta-bases.ts';
import { findChange, type Change } from '../conversation/find-change.ts';
import type { SentLog, SentRow } from '../conversation/sent-log.ts';
import type { Context } from '../host.ts';
import { keyOf } from '../store/digest.ts';
import { decide, mayBeDelta } from './decide.ts';
import { describeInstead } from './describe-instead.ts';
import type { IncomingImage } from './incoming-image.ts';
import type { Presentation } from './presentation.ts';
import { show } from './show.ts';

const shapeOf = ({ analysis: { facts, settings } }: IncomingImage): string =>
  keyOf(facts.width, facts.height, settings).slice(0, 12);

const rowOf = (incoming: IncomingImage, ticket: string, presentation: Presentation): SentRow => ({
  ticket,
  time: Date.now(),
  call: incoming.origin.toolUseId,
  frontend: incoming.origin.frontend ?? 'sdk',
  id: incoming.original.id,
  frame: incoming.original.frame,
  outcome: presentation.outcome,
  sizes: presentation.pictures.map((picture) => picture.bytes.length),
  shape: presentation.complete ? shapeOf(incoming) : undefined,
  basis: [...(presentation.base?.chain ?? [])],
});

async function changeOf(
  incoming: IncomingImage,
  log: SentLog,
  context: Context,
): Promise<Change | undefined> {
  const { gate, original, origin, analysis, options } = incoming;
  const rows = log.read().filter((row) => row.call !== origin.toolUseId);
  const bases = basesFor(shapeOf(incoming), rows, context, Date.now());
  const change = await findChange(gate.store, original, analysis, bases, options.single ?? false);
  // The same picture again, straight after being told only that it hadn't changed or how: the model wants to see it.
  const last = rows.at(-1);
  const insisted = !!last?.basis.length && change?.regions.length === 0 && change.base.row.id === last.id;
  return insisted ? undefined : change;
}

/** Gives `decide` what the conversation adds, carries its decision out, and enters that in the agent's log. */
export async function present(incoming: IncomingImage, log: SentLog): Promise<Presentation> {
  const { gate, original, origin, conversation, treatment, options } = incoming;
  const { budget } = gate.policy;
  const ticket = origin.toolUseId
    ? keyOf(origin.toolUseId, original.id, options.part).slice(0, 12)
    : Math.random().toString(36).slice(2);
  const enter = (presentation: Presentation, nearBudget?: boolean) => {
    log.append({ ...rowOf(incoming, ticket, presentation), nearBudget });
    return presentation;
  };
  const context = readContext(gate, conversation);
  const change = mayBeDelta(incoming) ? await changeOf(incoming, log, context) : undefined;
  const decision = decide({ ...incoming, change });
  if (decision.kind === 'description')
    return enter(await describeInstead(incoming, () => show(incoming, decision.otherwise)));

  // Entered before the budget is read, so that of several parallel calls each counts the ones ahead of it.
  const shown = enter(await show(incoming, decision));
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
  const { kind } = decide({ ...incoming, change, overBudget: isOver(spending, budget) });
  const sent =
    kind === 'description' ? enter(await describeInstead(incoming, async () => shown), true) : shown;
  return warned
    ? sent
    : { ...sent, warning: [budgetWarning(spending, budget), sent.warning].join(' ').trim() };
}
