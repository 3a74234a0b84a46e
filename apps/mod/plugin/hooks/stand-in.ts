import type { Saved } from './worker/protocol.ts';

/** A path as data: quoted, with nothing that could end the line or open a tag. */
export const quoted = (path: string): string => JSON.stringify(path).replaceAll('<', '\\u003c');

export const orderToRead = (name: string, paths: readonly string[]): string =>
  `[imagegate: ${name} is not attached. Read ${paths.map(quoted).join(' and ')} now to see it.]`;

export const ORDER_START = '[imagegate: ';

export const ordersIn = (text: string): string[] =>
  text.match(/\[imagegate: [^\n]+? now to see it\.\]/g) ?? [];

/** Stands for an image that is not attached: where to Read it, if anywhere, then its note or description. */
export const standIn = (name: string, { paths, text }: Saved): string =>
  [paths.length > 0 && orderToRead(name, paths), text].filter(Boolean).join('\n');
