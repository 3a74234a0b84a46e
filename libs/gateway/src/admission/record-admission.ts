import { textTokens } from '../notes/wording.ts';
import { recordEntry } from '../store/ledger.ts';
import { tokensOf } from '../views/layouts.ts';
import type { IncomingImage } from './incoming-image.ts';
import type { Presentation } from './presentation.ts';

/** Enters what was sent in the ledger, against what the host would have sent. */
export function recordAdmission(incoming: IncomingImage, presentation: Presentation): void {
  const { gate, original, origin, conversation, options, hostCost } = incoming;
  const { outcome, pictures, text, summary, describerTokens = 0 } = presentation;
  if (outcome === 'untouched' && incoming.isOwnPicture) return;
  const sent = {
    tokens: tokensOf(pictures),
    bytes: pictures.reduce((total, picture) => total + picture.bytes.length, 0),
  };
  const host = outcome === 'untouched' ? sent : hostCost;
  recordEntry(gate.store, {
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
