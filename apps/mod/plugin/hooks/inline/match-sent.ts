/** Tells which images of a request were gated before. No I/O. */
import { printOf } from '../blocks.ts';
import type { RequestSlot } from './slots.ts';

/** What one sending of a picture is known by. */
export interface Sending {
  readonly print: string;
  /** The print of the text block that held its prompt. Absent without one, and in the records of version 0.1.0. */
  readonly words?: string;
  /** Tells apart sendings that agree in both. It moves when the conversation's start is rewritten. */
  readonly place?: string;
}

export function sendingOf({ print, place, texts }: RequestSlot, prompt = ''): Sending {
  const firstLine = prompt.trim().split('\n')[0];
  const text =
    firstLine &&
    (texts.find((one) => one === prompt.trim()) ?? texts.findLast((one) => one.includes(firstLine)));
  return { print, place, words: text ? printOf(text) : undefined };
}

/** Pairs the last with the last, since it is the oldest images that a conversation loses. */
export function pairFromEnd<Item>(
  slots: readonly RequestSlot[],
  items: readonly Item[],
  fit: (slot: RequestSlot, item: Item) => boolean,
): Map<RequestSlot, Item> {
  const left = [...items];
  const pairs = new Map<RequestSlot, Item>();
  for (const slot of slots.toReversed()) {
    const index = left.findLastIndex((item) => fit(slot, item));
    for (const item of index < 0 ? [] : left.splice(index, 1)) pairs.set(slot, item);
  }
  return pairs;
}

type Likeness = (slot: RequestSlot, sent: Sending) => boolean;

const inPlace: Likeness = (slot, { place }) => place !== undefined && place === slot.place;

const withWords: Likeness = ({ texts, toolUseId }, { words }) =>
  !toolUseId && words !== undefined && texts.some((text) => printOf(text) === words);

/** A paste without words is known by its order alone. One that had a place keeps it until it has been answered. */
const inOrder: Likeness = ({ toolUseId, isNew }, { words, place }) =>
  !toolUseId && words === undefined && (place === undefined || (!isNew && /^\d+\./.test(place)));

/** Surest first. */
const LIKENESSES: readonly Likeness[] = [
  (slot, sent) => inPlace(slot, sent) && (sent.words === undefined || withWords(slot, sent)),
  withWords,
  inPlace,
  inOrder,
];

/** A tool's image is known by its call, and a paste by its picture and the words of its message. */
export function matchSent<Sent extends Sending>(
  slots: readonly RequestSlot[],
  sent: readonly Sent[],
): Map<RequestSlot, Sent> {
  const pairs = new Map<RequestSlot, Sent>();
  for (const isLike of LIKENESSES) {
    const taken = new Set(pairs.values());
    const found = pairFromEnd(
      slots.filter((slot) => !pairs.has(slot)),
      sent.filter((row) => !taken.has(row)),
      (slot, row) => slot.print === row.print && isLike(slot, row),
    );
    for (const [slot, row] of found) pairs.set(slot, row);
  }
  return pairs;
}
