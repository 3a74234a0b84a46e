import type { Block, Saved } from './protocol.ts';

export const textBlock = (text: string): Block => ({ type: 'text', text });

export const wordsOf = (blocks: readonly Block[]): string =>
  blocks.flatMap((block) => block.text ?? []).join('\n');

/** A path as data: quoted, with nothing that could end the line or open a tag. */
export const quoted = (path: string): string => JSON.stringify(path).replaceAll('<', '\\u003c');

/** Stands for an image that is not attached: where to Read it, if anywhere, then its note or description. */
export function standIn(name: string, { paths, text }: Saved): string {
  const order = `[imagegate: ${name} is not attached. Read ${paths.map(quoted).join(' and ')} now to see it.]`;
  return [paths.length > 0 && order, text].filter(Boolean).join('\n');
}

const HOST_NOTE = /^\[Image: (?:source: (.+?))?(?:(?:, )?original \d+x\d+, displayed at .*)?\]$/s;

/** Claude Code's note on one attached image. `corrected` is without the factor, which holds only for its own copy. */
export function parseHostNote(text = ''): { text: string; source?: string; corrected: string } | undefined {
  const match = HOST_NOTE.exec(text);
  if (!match) return undefined;
  const [, source] = match;
  return { text, source, corrected: source ? `[Image: source: ${source}]` : '[Image]' };
}
