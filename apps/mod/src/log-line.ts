import { plain, type Admission, type Origin } from '@imagegate/gateway';
import { basename } from 'node:path';

/** The file's name, or else the tool's, and the id that `/imagegate show` takes. */
export function logLineOf({ summary, id }: Admission, { path, tool }: Pick<Origin, 'path' | 'tool'>): string {
  const name = path ? basename(path) : (tool?.replace(/^mcp__/, '').replace('__', ':') ?? 'paste');
  return [summary, plain(name), id].filter(Boolean).join(' · ');
}
