import { resolve } from 'node:path';
import { textTokens } from '../notes/wording.ts';
import { keepOriginal } from '../original.ts';
import { recordEntry } from '../store/ledger.ts';
import { recordReceipt } from '../store/receipts.ts';
import { ifPossible } from '../store/store.ts';
import { tokensOf } from '../views/layouts.ts';
import type { IncomingImage } from './incoming-image.ts';
import type { Presentation } from './presentation.ts';

/** Enters what was sent in the ledger, against what the host would have sent, and keeps a receipt of it. */
export function recordAdmission(incoming: IncomingImage, presentation: Presentation): void {
  const { gate, original, origin, conversation, options, hostCost } = incoming;
  const { outcome, pictures, text, summary, base, describerTokens = 0 } = presentation;
  if (outcome === 'untouched' && incoming.isOwnPicture) return;
  const sent = {
    tokens: tokensOf(pictures),
    bytes: pictures.reduce((total, picture) => total + picture.bytes.length, 0),
  };
  const host = outcome === 'untouched' ? sent : hostCost;
  // In a store that is too small for both, a parallel call may have pruned it since it came in.
  ifPossible(() => keepOriginal(gate.store, original));
  const time = Date.now();
  const { tool } = origin;
  const path = origin.path === undefined ? original.path : resolve(gate.cwd, origin.path);
  recordReceipt(gate.store, original.id, { time, path, tool, against: base?.row.id, pictures, note: text });
  recordEntry(gate.store, {
    time,
    kind: options.part ? 'zoom' : outcome,
    id: original.id,
    way: origin.way,
    frontend: origin.frontend ?? 'sdk',
    project: gate.cwd,
    sessionId: conversation.sessionId,
    hostTokens: host.tokens,
    hostBytes: host.bytes,
    tokens: sent.tokens + textTokens(text),
    bytes: sent.bytes + Buffer.byteLength(text),
    describerTokens,
    summary,
  });
}
