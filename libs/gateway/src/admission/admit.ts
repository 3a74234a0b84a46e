import { ImageError, sniffFormat } from '@imagegate/imaging/light';
import type { Admission, AdmitOptions, Conversation, ImageInput, Origin } from '../contract.ts';
import { openSentLog, type Sent, type SentLog } from '../conversation/sent-log.ts';
import type { Gate } from '../gate.ts';
import { GatewayError, messageOf } from '../gateway-error.ts';
import { plain, textTokens } from '../notes/wording.ts';
import { keepOriginal, loadOriginal } from '../original.ts';
import { problemText } from '../policy/check-layer.ts';
import { treatmentOf } from '../policy/treatment.ts';
import { recordFailure } from '../store/failures.ts';
import { recordEntry } from '../store/ledger.ts';
import { tokensOf } from '../views/layouts.ts';
import { isOwnView } from '../views/stored-view.ts';
import { lookOf, surveyOf } from '../views/survey.ts';
import { answerFor } from './answer.ts';
import { findRoute } from './find-route.ts';
import { hostCost, NO_COST, type Cost } from './host-cost.ts';
import type { Answer, Passage } from './passage.ts';

/** The MCP server's tools, whether it was registered directly or by a plugin. */
const OWN_TOOL = /^mcp__(plugin_imagegate_)?imagegate__/;

/** Frontends see one call within moments of each other; a scripted API may use its id again later. */
const SAME_CALL_MS = 120_000;

export interface Arrival {
  readonly image: ImageInput;
  readonly origin: Origin;
  readonly conversation: Conversation;
  readonly options: AdmitOptions;
  /** For a history that is gated again on every turn: counts the budget here, and adds nothing to the ledger. */
  readonly replay?: SentLog;
}

const PASSED: Admission = { outcome: 'untouched', views: [], text: '', summary: '', warnings: [] };

function account(
  { gate, original, origin, conversation, options }: Passage,
  host: Cost,
  answer: Answer,
): void {
  const untouched = answer.outcome === 'untouched';
  if (untouched && isOwnView(gate.store, original)) return;
  const sent = {
    tokens: tokensOf(answer.pictures),
    bytes: answer.pictures.reduce((total, picture) => total + picture.bytes.length, 0),
  };
  recordEntry(gate.store, {
    kind: options.part ? 'zoom' : answer.outcome,
    id: original.id,
    way: origin.way,
    frontend: origin.frontend ?? 'sdk',
    project: gate.cwd,
    sessionId: conversation.sessionId,
    hostTokens: untouched ? sent.tokens : host.tokens,
    hostBytes: untouched ? sent.bytes : host.bytes,
    tokens: sent.tokens + textTokens(answer.text),
    bytes: sent.bytes + Buffer.byteLength(answer.text),
    describerTokens: answer.describerTokens ?? 0,
    summary: answer.summary,
  });
}

async function pass(
  gate: Gate,
  { image, conversation, options, replay, ...arrival }: Arrival,
): Promise<Admission> {
  const origin = {
    ...arrival.origin,
    path: arrival.origin.path ?? ('path' in image ? image.path : undefined),
  };
  const treatment = treatmentOf(gate.policy, origin, gate.cwd);
  if (treatment.mode === 'off' || OWN_TOOL.test(origin.tool ?? '')) return PASSED;

  const log = replay ?? openSentLog(gate.store, conversation);
  const isThisCall = (row: Sent) => row.call === origin.toolUseId && Date.now() - row.time < SAME_CALL_MS;
  const earlier = origin.toolUseId ? log.read().filter(isThisCall) : [];
  if (earlier.some((row) => row.frontend !== (origin.frontend ?? 'sdk'))) return PASSED;

  const original = await loadOriginal(gate, image, options.frame);
  if (!options.svg && sniffFormat(original.bytes) === 'svg') return PASSED;
  const survey = await surveyOf(
    gate.store,
    original,
    lookOf(treatment, conversation.model, options.maxBytes),
  );
  keepOriginal(gate.store, original);

  const host = options.part
    ? NO_COST
    : hostCost(survey.facts, original.bytes.length, origin, conversation.model);
  const passage: Passage = {
    gate,
    original,
    origin,
    conversation,
    options,
    treatment,
    survey,
    route: findRoute(gate, original, origin, conversation),
    name: origin.way === 'mention' ? origin.path : undefined,
    hostTokens: host.tokens,
  };
  const answer = await answerFor(passage, log);
  if (!replay && !earlier.some((row) => row.id === original.id)) account(passage, host, answer);
  const { outcome, pictures, text, summary, warning } = answer;
  const views = outcome === 'untouched' ? [] : pictures;
  return { outcome, id: original.id, views, text, summary, warnings: warning ? [warning] : [] };
}

function mishap(gate: Gate, origin: Origin, error: unknown): Admission {
  const reason = plain(messageOf(error));
  if (error instanceof ImageError || (error instanceof GatewayError && error.code === 'bad-part'))
    return { ...PASSED, outcome: 'refused', text: `[imagegate: ${reason}]`, summary: `Not shown: ${reason}` };
  recordFailure(gate.store, { frontend: origin.frontend ?? 'sdk', stage: 'gate', message: reason });
  return { ...PASSED, outcome: 'failed', warnings: [`The original went unchanged: ${reason}`] };
}

/** Never throws: when the gate itself fails, the original goes. */
export async function admit(gate: Gate, arrival: Arrival): Promise<Admission> {
  const admission = await pass(gate, arrival).catch((error: unknown) => mishap(gate, arrival.origin, error));
  const ignored = gate.problems.map((problem) => `Ignored: ${plain(problemText(problem))}`);
  return { ...admission, warnings: [...ignored, ...admission.warnings] };
}
