import { ImageError } from '@imagegate/imaging/light';
import type { Admission, Origin } from '../contract.ts';
import { openSentLog, type SentLog, type SentRow } from '../conversation/sent-log.ts';
import type { Gate } from '../gate.ts';
import { GatewayError, messageOf } from '../gateway-error.ts';
import { plain } from '../notes/wording.ts';
import { keepOriginal } from '../original.ts';
import { openPdfPage } from '../pdf/open-pdf-page.ts';
import { NO_PICTURES } from '../pictures/render-pictures.ts';
import { policyWarnings } from '../policy/policy-warnings.ts';
import { recordFailure } from '../store/failures.ts';
import { rememberRatio } from '../views/known-ratio.ts';
import { openIncoming, type AdmitRequest } from './incoming-image.ts';
import { offerTools } from './offer-tools.ts';
import { present } from './present.ts';
import { recordAdmission } from './record-admission.ts';

/** Frontends see one call within moments of each other; a scripted API may use its id again later. */
const SAME_CALL_MS = 120_000;

const PASSED: Admission = { outcome: 'untouched', ...NO_PICTURES, text: '', summary: '', warnings: [] };

async function pass(gate: Gate, request: AdmitRequest, replay: SentLog | undefined): Promise<Admission> {
  const { origin, conversation } = request;
  const log = replay ?? openSentLog(gate.store, conversation);
  const isThisCall = (row: SentRow) => row.call === origin.toolUseId && Date.now() - row.time < SAME_CALL_MS;
  const earlier = origin.toolUseId ? log.read().filter(isThisCall) : [];
  if (earlier.some((row) => row.frontend !== (origin.frontend ?? 'sdk'))) return PASSED;

  const { pdfPage } = origin;
  const incoming = await (pdfPage ? openPdfPage(gate, request, pdfPage) : openIncoming(gate, request));
  if (!incoming) return PASSED;
  const { id } = incoming.original;
  keepOriginal(gate.store, incoming.original);
  rememberRatio(gate.store, incoming.original, incoming.origin);
  const presentation = offerTools(incoming, await present(incoming, log));
  if (!replay && !earlier.some((row) => row.id === id)) recordAdmission(incoming, presentation);
  const { outcome, text, summary, warning } = presentation;
  const { pictures, views } = outcome === 'untouched' ? NO_PICTURES : presentation;
  return { outcome, id, pictures, views, text, summary, warnings: warning ? [warning] : [] };
}

function afterFailure(gate: Gate, origin: Origin, error: unknown): Admission {
  const reason = plain(messageOf(error));
  if (error instanceof ImageError || (error instanceof GatewayError && error.code === 'bad-part'))
    return { ...PASSED, outcome: 'refused', text: `[imagegate: ${reason}]`, summary: `Not shown: ${reason}` };
  recordFailure(gate.store, { frontend: origin.frontend ?? 'sdk', stage: 'gate', message: reason });
  return { ...PASSED, outcome: 'failed', warnings: [`The original went unchanged: ${reason}`] };
}

/**
 * Never throws: when the gate itself fails, the original goes. `replay` is for a history that is gated again on every
 * turn: the budget is counted there, and nothing is added to the ledger.
 */
export async function admit(gate: Gate, request: AdmitRequest, replay?: SentLog): Promise<Admission> {
  const admission = await pass(gate, request, replay).catch((error: unknown) =>
    afterFailure(gate, request.origin, error),
  );
  const aboutPolicy = policyWarnings(gate, request.origin, request.conversation);
  return { ...admission, warnings: [...aboutPolicy, ...admission.warnings] };
}
