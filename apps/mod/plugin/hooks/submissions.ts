import { askWorker } from './call-worker.ts';
import { inlineObstacle } from './coverage.ts';
import type { Engine, Next, ResultOf, Row, Submission } from './engine.ts';
import { arrivals, type Arrival } from './inline.ts';
import { forgetMentions } from './mentions.ts';
import { nextPrompt } from './next-prompt.ts';
import { printOf } from './placement.ts';
import { forgetOffers, offerViews } from './resend.ts';
import { tellOnce } from './tell.ts';
import { wordsOf } from './wording.ts';

const SAVED_AT = /^<system-reminder>\nThe [^\n]*? also saved at (.+)\. Use th/;

/** Pastes made while a turn runs. Each joins that turn, or starts the next as an ordinary prompt. */
export const queued = new Set<Arrival>();

async function readImage($: Engine, id: string, offset?: number): Promise<string> {
  const { base64 = '', next } = await $.prompt.media({ id, offset });
  return next === undefined ? base64 : base64 + (await readImage($, id, next));
}

async function readImages($: Engine, { attachments = [] }: Submission): Promise<string[]> {
  const ids = attachments.flatMap(({ type, id }) => (type === 'image' && id ? [id] : []));
  return (await Promise.all(ids.map((id) => readImage($, id)))).filter(Boolean);
}

async function wantsResend($: Engine, e: Submission, signal: AbortSignal): Promise<boolean> {
  if (e.origin?.kind !== 'composer' || e.command || e.turnId || nextPrompt.untouched) return false;
  if (!e.attachments?.some(({ type }) => type === 'image')) return false;
  const policy = await askWorker($, 'delivery', {}, { signal });
  return policy?.delivery === 'resend' && !policy.describes;
}

/** Other pastes are taken up as their row is stored, so a prompt that never enters leaves nothing behind. */
export async function watchSubmission(
  $: Engine,
  e: Submission,
  next: Next<'prompt.submit'>,
): ResultOf<'prompt.submit'> {
  if ((await wantsResend($, e, next.signal)) && (await offerViews($, e, await readImages($, e), next.signal)))
    return { drop: 'The smaller view is in the input. Press Enter to send it.' };

  const { untouched } = nextPrompt;
  const images = e.turnId ? await readImages($, e) : [];
  const waiting = images.map((image) => ({ print: printOf(image), question: e.text, untouched }));
  for (const paste of waiting) queued.add(paste);
  const result = await next(e);
  if (result.drop === undefined) {
    forgetOffers();
    if (e.origin?.kind === 'composer' || e.origin?.kind === 'sdk' || e.attachments)
      nextPrompt.untouched = false;
  } else {
    for (const paste of waiting) queued.delete(paste);
    forgetMentions();
  }
  return result;
}

/** A queued prompt joins the running turn in a row that no mod can change, so only `inline` reaches its images. */
export async function watchDelivery(
  $: Engine,
  e: Row,
  next: Next<'session.append'>,
): ResultOf<'session.append'> {
  const words = wordsOf(e.message.content);
  const pastes = [...queued].filter(({ question = '' }) => words.includes(question));
  if (pastes.length === 0) return next(e);
  const obstacle = await inlineObstacle($);
  const sources = [
    ...(SAVED_AT.exec(e.message.content.at(-1)?.text ?? '')?.[1] ?? '').matchAll(/"([^"]+)"/g),
  ];
  for (const [index, paste] of pastes.entries()) {
    queued.delete(paste);
    if (!obstacle)
      arrivals.add({ ...paste, source: sources.length === pastes.length ? sources[index]?.[1] : undefined });
  }
  if (obstacle) tellOnce($, `An image pasted into a running turn goes unchanged, because ${obstacle}.`);
  return next(e);
}
