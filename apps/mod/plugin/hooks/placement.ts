/** Finds images in a request, and tells which of them were gated before. No I/O. */
import type { Block } from './protocol.ts';

export interface Message {
  readonly role: string;
  readonly content: string | readonly Block[];
}

export interface Placed {
  /** Tells one picture from another. */
  readonly print: string;
  /** Tells one sending of a picture from another. It moves only when the conversation's start is rewritten. */
  readonly place: string;
}

export interface Slot extends Placed {
  readonly block: Block;
  readonly base64: string;
  readonly message: number;
  readonly toolUseId: string | undefined;
  /** Whether the model has yet to answer it. */
  readonly isNew: boolean;
}

/** Hashing sixty whole images would slow every request. A change anywhere shifts the compressed bytes after it. */
const SAMPLES = 512;
const TAIL_LENGTH = 64;

export function printOf(base64: string): string {
  // A global is slow to look up inside a mod.
  const { imul } = Math;
  const step = Math.ceil(base64.length / SAMPLES);
  let hash = 0x811c9dc5;
  for (let index = 0; index < base64.length; index += index < base64.length - TAIL_LENGTH - step ? step : 1)
    hash = imul(hash ^ base64.charCodeAt(index), 0x01000193);
  return `${base64.length}-${(hash >>> 0).toString(16)}`;
}

export const blocksIn = (content: Block['content']): readonly Block[] =>
  typeof content === 'object' ? content : [];

export const base64In = (block: Block): string | undefined =>
  block.type === 'image' ? block.source?.data : undefined;

/** Every image of a request, in order. */
export function slotsIn(messages: readonly Message[], dataOf = (data: string) => data): Slot[] {
  const answered = messages.findLastIndex(({ role }) => role === 'assistant');
  const counts = new Map<string, number>();
  const slotOf = (block: Block, message: number, toolUseId?: string): Slot[] => {
    const base64 = dataOf(base64In(block) ?? '');
    if (!base64) return [];
    const [print, holder] = [printOf(base64), toolUseId ?? message];
    const count = (counts.get(`${holder} ${print}`) ?? 0) + 1;
    counts.set(`${holder} ${print}`, count);
    return [
      { block, base64, print, place: `${holder}.${count}`, message, toolUseId, isNew: message > answered },
    ];
  };
  return messages.flatMap(({ content }, message) =>
    blocksIn(content).flatMap((block) => [
      ...slotOf(block, message),
      ...blocksIn(block.content).flatMap((inner) => slotOf(inner, message, block.tool_use_id)),
    ]),
  );
}

/** Pairs the last with the last, since it is the oldest images that a conversation loses. */
export function pairFromEnd<Item>(
  slots: readonly Slot[],
  items: readonly Item[],
  fit: (slot: Slot, item: Item) => boolean,
): Map<Slot, Item> {
  const left = [...items];
  const pairs = new Map<Slot, Item>();
  for (const slot of slots.toReversed()) {
    const index = left.findLastIndex((item) => fit(slot, item));
    for (const item of index < 0 ? [] : left.splice(index, 1)) pairs.set(slot, item);
  }
  return pairs;
}

/** A tool's image is known by its call. A paste is known by its place, or, after a compaction, by its order. */
export function matchSent<Sent extends Placed>(
  slots: readonly Slot[],
  sent: readonly Sent[],
): Map<Slot, Sent> {
  const inPlace = pairFromEnd(
    slots,
    sent,
    (slot, row) => slot.print === row.print && slot.place === row.place,
  );
  const taken = new Set(inPlace.values());
  const moved = pairFromEnd(
    slots.filter((slot) => !inPlace.has(slot) && !slot.toolUseId && !slot.isNew),
    sent.filter((row) => !taken.has(row) && /^\d+\./.test(row.place)),
    (slot, row) => slot.print === row.print,
  );
  return new Map([...inPlace, ...moved]);
}
