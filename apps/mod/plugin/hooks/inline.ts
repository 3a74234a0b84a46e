import { askWorker } from './call-worker.ts';
import { requests } from './coverage.ts';
import { isDescribing } from './describe.ts';
import type { Engine, EventOf, Next, ResultOf } from './engine.ts';
import { matchSent, pairFromEnd, slotsIn, type Message, type Slot } from './placement.ts';
import { lighten } from './request-body.ts';
import { rewrite, type Replacement } from './rewrite.ts';
import { keepSent, openArchive, replacementOf, type Archive } from './sent-images.ts';
import { messageOf, tellOnce } from './tell.ts';

/** An image that has entered the conversation, and is gated when a request first carries it. */
export interface Arrival {
  readonly print: string;
  readonly question?: string;
  readonly agentId?: string;
  readonly untouched?: boolean;
  /** For an image in an MCP tool's error result. */
  readonly call?: { readonly tool?: string; readonly id?: string };
  source?: string;
  note?: Replacement['note'];
}

export const arrivals = new Set<Arrival>();

/** Requests may overlap, and each must find the earlier ones' images settled. */
let settling: Promise<unknown> = Promise.resolve();

async function gate(
  $: Engine,
  slot: Slot,
  arrival: Arrival,
  signal: AbortSignal,
): Promise<Replacement | undefined> {
  const { untouched, source, call, note, agentId, question } = arrival;
  if (untouched) return undefined;
  const image = { base64: slot.base64, source, tool: call?.tool };
  const blocks = (await askWorker($, 'inline', image, { agentId, question, signal }))?.blocks;
  return blocks && { blocks, note };
}

async function settle(
  $: Engine,
  archive: Archive,
  slots: readonly Slot[],
  signal: AbortSignal,
): Promise<void> {
  const fit = (slot: Slot, { print, call }: Arrival) =>
    slot.isNew && slot.print === print && slot.toolUseId === call?.id;
  const due = [...pairFromEnd(slots, [...arrivals], fit)].reverse();
  const replacements = await Promise.all(due.map(([slot, arrival]) => gate($, slot, arrival, signal)));
  // An interrupted request sends nothing, so its images are still to come.
  if (signal.aborted) return;
  for (const arrival of arrivals) if (slots.some((slot) => fit(slot, arrival))) arrivals.delete(arrival);
  for (const [index, [slot]] of due.entries())
    await keepSent($, archive, slot, replacements[index]).catch((error: unknown) =>
      tellOnce(
        $,
        `A paste went unchanged, because its view can't be saved (${messageOf(error)}).`,
        'archive',
      ),
    );
}

const isSigned = (headers: object = {}): boolean =>
  Object.keys(headers).some((name) => /^x-amz-date$/i.test(name));

export async function gateRequest(
  $: Engine,
  e: EventOf<'http.fetch'>,
  next: Next<'http.fetch'>,
): ResultOf<'http.fetch'> {
  const body = e.init?.body;
  if (next.origin.plugin !== 'engine' || typeof body !== 'string') return next(e);
  requests.seen = true;
  requests.signed ||= isSigned(e.init?.headers);
  if (requests.signed || !body.includes('"type":"image"')) return next(e);
  const archive = await openArchive($);
  if (archive.sent.length === 0 && arrivals.size === 0) return next(e);
  const { json, dataOf, restore } = lighten(body);
  const request = JSON.parse(json) as { system?: unknown; messages?: Message[] };
  if (!request.messages || isDescribing(request.system)) return next(e);

  const slots = slotsIn(request.messages, dataOf);
  if (slots.some((slot) => slot.isNew && [...arrivals].some(({ print }) => print === slot.print))) {
    const turn = settling.then(() => settle($, archive, slots, next.signal));
    settling = turn.catch(() => undefined);
    await turn;
  }
  const replacements = new Map<Slot, Replacement>();
  await Promise.all(
    [...matchSent(slots, archive.sent)].map(async ([slot, sent]) => {
      const replacement = await replacementOf($, archive, sent);
      if (replacement) replacements.set(slot, replacement);
    }),
  );
  if (replacements.size === 0) return next(e);
  const messages = rewrite(request.messages, replacements);
  return next({ ...e, init: { ...e.init, body: restore(JSON.stringify({ ...request, messages })) } });
}
