/**
 * A prompt's images are in one row, and the files that they came from are named in the next. So an image is
 * set aside at the first, and gated at the second, or for `inline` in the request.
 */
import { askWorker } from './call-worker.ts';
import { inlineObstacle } from './coverage.ts';
import type { Engine, Next, ResultOf, Row } from './engine.ts';
import { arrivals, type Arrival } from './inline.ts';
import { nextPrompt } from './next-prompt.ts';
import { base64In, printOf } from './placement.ts';
import type { Block } from './protocol.ts';
import { resentNote } from './resend.ts';
import { queued } from './submissions.ts';
import { parseHostNote, standIn, textBlock, wordsOf } from './wording.ts';

interface Paste {
  readonly block: Block;
  readonly arrival: Arrival;
  /** Where its block was dropped: the saved copy, or the note of the view that is mentioned in its place. */
  readonly dropped?: { readonly copy: string } | { readonly note: string };
}

/** The images of the prompt whose notes are yet to come. */
let pastes: readonly Paste[] = [];

function arrivalOf(block: Block, { agentId, message }: Row): Arrival {
  const print = printOf(base64In(block) ?? '');
  const earlier = [...queued].find((paste) => paste.print === print);
  if (earlier) queued.delete(earlier);
  return { print, agentId, question: wordsOf(message.content), untouched: (earlier ?? nextPrompt).untouched };
}

async function setAside(
  $: Engine,
  block: Block,
  arrival: Arrival,
  inline: boolean,
  signal: AbortSignal,
): Promise<Paste> {
  const note = resentNote(arrival.print, arrival.question ?? '');
  if (note !== undefined) return { block, arrival, dropped: { note } };
  const scope = { agentId: arrival.agentId, signal };
  const held =
    inline || arrival.untouched
      ? undefined
      : await askWorker($, 'hold', { base64: base64In(block) ?? '' }, scope);
  return { block, arrival, dropped: held?.path ? { copy: held.path } : undefined };
}

export async function gatePrompt(
  $: Engine,
  e: Row,
  next: Next<'session.append'>,
): ResultOf<'session.append'> {
  const { content } = e.message;
  nextPrompt.words.set(e.agentId ?? '', wordsOf(content));
  const images = content.filter(base64In);
  if (images.length === 0) return next(e);

  const policy = await askWorker($, 'delivery', {}, { signal: next.signal });
  const obstacle = await inlineObstacle($);
  const inline = !obstacle && policy?.delivery !== 'read';
  const found = await Promise.all(
    images.map((block) => {
      const arrival = arrivalOf(block, e);
      return setAside($, block, policy ? arrival : { ...arrival, untouched: true }, inline, next.signal);
    }),
  );
  for (const { arrival, dropped } of found) if (!obstacle && !dropped) arrivals.add(arrival);
  pastes = found;
  const kept = content.filter((block) => !found.some((paste) => paste.dropped && paste.block === block));
  return next(kept.length === content.length ? e : { ...e, message: { ...e.message, content: kept } });
}

async function standInFor($: Engine, paste: Paste, name: string, signal: AbortSignal): Promise<Block[]> {
  const { block, arrival, dropped } = paste;
  if (!dropped) return [];
  if ('note' in dropped) return [textBlock(dropped.note)];
  const image = { base64: base64In(block) ?? '', source: arrival.source };
  const saved = await askWorker($, 'save', image, { ...arrival, signal });
  return [textBlock(standIn(name, saved?.text ? saved : { paths: [dropped.copy], text: '' }))];
}

function standIns($: Engine, all: readonly Paste[], signal: AbortSignal): Promise<Block[][]> {
  const nameOf = (index: number) =>
    all.length > 1 ? `The user's image ${index + 1} of ${all.length}` : "The user's image";
  return Promise.all(all.map((paste, index) => standInFor($, paste, nameOf(index), signal)));
}

export async function gateNotes($: Engine, e: Row, next: Next<'session.append'>): ResultOf<'session.append'> {
  const notes = e.message.content.map((block) => parseHostNote(block.text));
  if (e.origin.kind !== 'engine' || pastes.length === 0 || !notes.every(Boolean)) return next(e);
  const all = pastes;
  pastes = [];
  const paired = notes.length === all.length;
  if (paired)
    for (const [index, { arrival }] of all.entries()) {
      arrival.source = notes[index]?.source;
      arrival.note = notes[index];
    }
  if (!all.some((paste) => paste.dropped)) return next(e);

  const added = await standIns($, all, next.signal);
  const content = paired
    ? e.message.content.flatMap((block, index) =>
        all[index]?.dropped ? [...(added[index] ?? []), textBlock(notes[index]?.corrected ?? '')] : [block],
      )
    : [...e.message.content, ...added.flat()];
  return next({ ...e, message: { ...e.message, content } });
}

/** Where Claude Code wrote no notes, the dropped images get a row of their own. */
export async function finishPastes($: Engine, e: unknown, next: Next<'turn.start'>): ResultOf<'turn.start'> {
  const all = pastes;
  pastes = [];
  const content = (await standIns($, all, next.signal)).flat();
  if (content.length > 0) await $.session.append({ message: { type: 'user', content } });
  return next(e);
}
