import type { Gate } from '../gate.ts';
import { textTokens } from '../notes/wording.ts';
import { recordEntry, type FollowUpKind } from '../store/ledger.ts';
import { recordReceipt, type NewReceipt } from '../store/receipts.ts';
import { tokensOf } from '../views/layouts.ts';

interface FollowUp {
  readonly id: string;
  /** The other image of a comparison. */
  readonly against?: string;
  readonly pictures: NewReceipt['pictures'];
  readonly text: string;
  readonly describerTokens?: number;
}

/** A closer look is a cost that Claude Code alone would not have had, so it comes off the savings. */
export function recordFollowUp(gate: Gate, kind: FollowUpKind, followUp: FollowUp): void {
  const { id, against, pictures, text, describerTokens = 0 } = followUp;
  const sessionId = gate.host.currentSession();
  const tokens = tokensOf(pictures) + textTokens(text);
  const caller = sessionId ? 'mcp' : 'sdk';
  const time = Date.now();
  recordReceipt(gate.store, id, { time, against, pictures, note: text });
  recordEntry(gate.store, {
    time,
    kind,
    id,
    sessionId,
    tokens,
    describerTokens,
    way: caller,
    frontend: caller,
    project: gate.cwd,
    hostTokens: 0,
    hostBytes: 0,
    bytes: pictures.reduce((total, picture) => total + picture.bytes.length, Buffer.byteLength(text)),
    summary: `${kind} of ${id} (${tokens} tokens)`,
  });
}
