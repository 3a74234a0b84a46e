import type { Conversation, Origin } from '../contract.ts';
import { openSentLog } from '../conversation/sent-log.ts';
import type { Gate } from '../gate.ts';
import { ifPossible } from '../store/store.ts';

export type ExemptCall = Pick<Origin, 'toolUseId' | 'frontend'>;

/** Enters a tool call in the agent's log with no picture, so that the next frontend to see it leaves it alone. */
export function exempt(
  { store }: Gate,
  { toolUseId, frontend = 'sdk' }: ExemptCall,
  conversation: Conversation,
): void {
  if (!toolUseId) return;
  const row = { ticket: toolUseId, time: Date.now(), call: toolUseId, frontend, outcome: 'untouched' };
  ifPossible(() =>
    openSentLog(store, conversation).append({ ...row, id: '', frame: 1, sizes: [], basis: [] }),
  );
}
