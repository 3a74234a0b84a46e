import type { Message, Slot } from './placement.ts';
import type { Block } from './protocol.ts';

/** What goes in place of one image, and of Claude Code's note on it. */
export interface Replacement {
  readonly blocks: readonly Block[];
  readonly note?: { readonly text: string; readonly corrected: string };
}

/** A cache mark stays on the last block of what stands where it stood. */
const withMark = (blocks: readonly Block[], { cache_control }: Block): Block[] =>
  blocks.map((block, index) =>
    cache_control && index === blocks.length - 1 ? { ...block, cache_control } : block,
  );

export function rewrite(
  messages: readonly Message[],
  replacements: ReadonlyMap<Slot, Replacement>,
): Message[] {
  return messages.map((message, index) => {
    const here = [...replacements].filter(([slot]) => slot.message === index);
    if (here.length === 0 || typeof message.content === 'string') return message;
    const swap = (block: Block): Block[] => {
      const replacement = here.find(([slot]) => slot.block === block)?.[1];
      if (replacement) return withMark(replacement.blocks, block);
      if (typeof block.content === 'object') return [{ ...block, content: block.content.flatMap(swap) }];
      const note = here.find(([, { note }]) => note && block.text?.startsWith(note.text))?.[1].note;
      return [note ? { ...block, text: note.corrected + block.text?.slice(note.text.length) } : block];
    };
    return { ...message, content: message.content.flatMap(swap) };
  });
}
