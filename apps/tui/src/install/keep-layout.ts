// jsonc-parser's `modify` reformats the neighbours of an edit. Here a removal undoes an insertion to the byte.
import { parseTree, type Node } from 'jsonc-parser';
import { isDeepStrictEqual } from 'node:util';

interface Splice {
  readonly from: number;
  readonly to: number;
  readonly content: string;
}

const endOf = (node: Node): number => node.offset + node.length;
const valueAt = (text: string, node: Node): unknown => JSON.parse(text.slice(node.offset, endOf(node)));
const keyOf = (property: Node): string => String(property.children?.[0]?.value);
const unitOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';

/** A line break and the indentation of the line that `node` starts on. */
function breakAt(text: string, node: Node): string {
  const line = text.slice(text.lastIndexOf('\n', node.offset) + 1, node.offset);
  return (text.includes('\r\n') ? '\r\n' : '\n') + (/^[ \t]*/.exec(line)?.[0] ?? '');
}

const written = (text: string, value: unknown, gap: string): string =>
  gap.includes('\n')
    ? JSON.stringify(value, null, unitOf(text)).replaceAll('\n', gap)
    : JSON.stringify(value);

/** The new entry is set off as the last one is, so a one-line list stays on one line. */
function append(text: string, parent: Node, value: unknown, key?: string): Splice {
  const last = parent.children?.at(-1);
  const entry = (gap: string) =>
    `${gap}${key === undefined ? '' : `${JSON.stringify(key)}: `}${written(text, value, gap)}`;
  if (!last) {
    const outer = breakAt(text, parent);
    return { from: parent.offset + 1, to: endOf(parent) - 1, content: entry(outer + unitOf(text)) + outer };
  }
  const gap = text.slice(text.slice(0, last.offset).trimEnd().length, last.offset);
  return {
    from: endOf(last),
    to: endOf(last),
    content: `,${entry(gap.includes('\n') ? breakAt(text, last) : gap)}`,
  };
}

function remove(parent: Node, node: Node): Splice {
  const { children = [] } = parent;
  const [previous, next] = [children[children.indexOf(node) - 1], children[children.indexOf(node) + 1]];
  if (previous) return { from: endOf(previous), to: endOf(node), content: '' };
  if (next) return { from: node.offset, to: next.offset, content: '' };
  return { from: parent.offset + 1, to: endOf(parent) - 1, content: '' };
}

function objectSplice(text: string, node: Node, target: object): Splice | undefined {
  const { children = [] } = node;
  const extra = children.find((property) => !Object.hasOwn(target, keyOf(property)));
  if (extra) return remove(node, extra);
  for (const [key, value] of Object.entries(target)) {
    // Of two equal keys, the later one counts.
    const present = children.findLast((property) => keyOf(property) === key)?.children?.[1];
    const splice = present ? nextSplice(text, present, value) : append(text, node, value, key);
    if (splice) return splice;
  }
  return undefined;
}

function arraySplice(text: string, node: Node, target: readonly unknown[]): Splice | undefined {
  const { children = [] } = node;
  const index = children.findIndex((item, at) => !isDeepStrictEqual(valueAt(text, item), target[at]));
  const item = children[index];
  if (!item) return append(text, node, target[children.length]);
  return children.length > target.length ? remove(node, item) : nextSplice(text, item, target[index]);
}

function nextSplice(text: string, node: Node, target: unknown): Splice | undefined {
  if (isDeepStrictEqual(valueAt(text, node), target)) return undefined;
  if (node.type === 'array' && Array.isArray(target)) return arraySplice(text, node, target);
  if (node.type === 'object' && target && typeof target === 'object' && !Array.isArray(target))
    return objectSplice(text, node, target);
  const content = written(text, target, breakAt(text, node));
  return content === text.slice(node.offset, endOf(node))
    ? undefined
    : { from: node.offset, to: endOf(node), content };
}

/** The JSON `text` changed to hold `target`, with every byte outside the changed entries kept. */
export function keepLayout(text: string | undefined, target: object): string {
  let result = text?.trim() ? text : '{}\n';
  for (;;) {
    const root = parseTree(result.replace(/^\ufeff/, ' '));
    const splice = root && nextSplice(result, root, target);
    if (!splice) return result;
    result = result.slice(0, splice.from) + splice.content + result.slice(splice.to);
  }
}
