import { basesFor } from '../conversation/bases.ts';
import { budgetWarning, isNear, isOver, spendingWith } from '../conversation/budget.ts';
import { readContext, type Context } from '../conversation/context.ts';
import { findChange } from '../conversation/find-change.ts';
import type { Sent, SentLog } from '../conversation/sent-log.ts';
import { keyOf } from '../store/digest.ts';
import { describesPastBudget, mayBeDelta } from './decide.ts';
import type { Answer, Passage } from './passage.ts';
import { showChange, showPart, showWhole } from './show.ts';
import { tell } from './tell.ts';

const shapeOf = ({ survey: { facts, look } }: Passage): string =>
  keyOf(facts.width, facts.height, look).slice(0, 12);

const rowOf = (passage: Passage, ticket: string, answer: Answer): Sent => ({
  ticket,
  time: Date.now(),
  call: passage.origin.toolUseId,
  frontend: passage.origin.frontend ?? 'sdk',
  id: passage.original.id,
  frame: passage.original.frame,
  outcome: answer.outcome,
  sizes: answer.pictures.map((picture) => picture.bytes.length),
  shape: answer.complete ? shapeOf(passage) : undefined,
  basis: [...(answer.base?.chain ?? [])],
});

/** The fewest pixels that tell the model all it doesn't know yet. */
async function show(passage: Passage, log: SentLog, context: Context): Promise<Answer> {
  const { gate, original, origin, survey, treatment, options } = passage;
  if (options.part) return showPart(passage, options.part);
  if (!treatment.deltas || options.whole || !mayBeDelta(origin.way)) return showWhole(passage);

  const rows = log.read().filter((row) => row.call !== origin.toolUseId);
  const bases = basesFor(shapeOf(passage), rows, context, Date.now());
  const change = await findChange(gate.store, original, survey, bases, options.single ?? false);
  // The same picture again, straight after being told only that it hadn't changed or how: the model wants to see it.
  const last = rows.at(-1);
  const insisted = !!last?.basis.length && change?.regions.length === 0 && change.base.row.id === last.id;
  return change && !insisted ? showChange(passage, change) : showWhole(passage);
}

/** Chooses between pixels and words, and enters the choice in the agent's log. */
export async function answerFor(passage: Passage, log: SentLog): Promise<Answer> {
  const { gate, original, origin, conversation, treatment, options } = passage;
  const { budget } = gate.policy;
  const ticket = origin.toolUseId
    ? keyOf(origin.toolUseId, original.id, options.part).slice(0, 12)
    : Math.random().toString(36).slice(2);
  const enter = (answer: Answer, nearBudget?: boolean) => {
    log.append({ ...rowOf(passage, ticket, answer), nearBudget });
    return answer;
  };
  const context = readContext(gate.store, conversation);
  if (treatment.mode === 'proxy') return enter(await tell(passage, () => show(passage, log, context)));

  // Entered before the budget is read, so that of several parallel calls each counts the ones ahead of it.
  const shown = enter(await show(passage, log, context));
  if (treatment.mode !== 'auto' || shown.pictures.length === 0) return shown;
  const ahead = () => {
    const rows = log.read();
    return rows.slice(
      0,
      Math.max(
        0,
        rows.findIndex((row) => row.ticket === ticket),
      ),
    );
  };
  const spending = spendingWith(rowOf(passage, ticket, shown), ahead(), context);
  if (!isNear(spending, budget)) return shown;

  enter(shown, true);
  const warned = ahead().some((row) => row.nearBudget && row.time > (context.resetAt ?? 0));
  const spent = isOver(spending, budget) && describesPastBudget(treatment.mode, origin.way);
  const answer = spent ? enter(await tell(passage, async () => shown), true) : shown;
  return warned
    ? answer
    : { ...answer, warning: [budgetWarning(spending, budget), answer.warning].join(' ').trim() };
}
