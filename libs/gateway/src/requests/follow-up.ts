import type { Picture } from '../contract.ts';
import type { Gate } from '../gate.ts';
import { textTokens } from '../notes/wording.ts';
import { recordEntry } from '../store/ledger.ts';
import { tokensOf } from '../views/layouts.ts';

interface FollowUp {
  readonly id: string;
  readonly pictures: readonly Pick<Picture, 'bytes' | 'width' | 'height'>[];
  readonly text: string;
  readonly describerTokens?: number;
}

/** A closer look is a cost that Claude Code alone would not have had, so it comes off the savings. */
export function recordFollowUp(gate: Gate, kind: 'zoom' | 'ask' | 'compare', followUp: FollowUp): void {
  const { id, pictures, text, describerTokens = 0 } = followUp;
  const sessionId = gate.host.currentSession();
  const tokens = tokensOf(pictures) + textTokens(text);
  const caller = sessionId ? 'mcp' : 'sdk';
  recordEntry(gate.store, {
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
