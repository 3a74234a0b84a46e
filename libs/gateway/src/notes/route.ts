import type { Analysis } from '../views/analysis.ts';
import { partsOf } from '../views/layouts.ts';

/**
 * How a model can see more: the MCP server's tools, or Read with a part's number as `offset`.
 * `prefix` is what the host puts before the tools' names, where that is known.
 * `file` may have to save a copy, so it is called only when a note names it.
 */
export type Route =
  | { readonly kind: 'tools'; readonly prefix?: string }
  | { readonly kind: 'read'; readonly file: () => string }
  | { readonly kind: 'none' };

export const toolName = ({ prefix }: { prefix?: string }, tool: string): string =>
  prefix ? `${prefix}${tool}` : `the imagegate ${tool} tool`;

function partsText(file: string, analysis: Analysis): string {
  const parts = partsOf(analysis);
  const columns = new Set(parts.map(({ source }) => source.left)).size;
  const range =
    parts.length === 1 ? '1' : `1-${parts.length} (${columns === 1 ? 'top to bottom' : `${columns} a row`})`;
  return `Read ${file} with offset ${range}.`;
}

export function detailText(route: Route, analysis: Analysis): string | undefined {
  if (route.kind === 'tools') return `Full detail: ${toolName(route, 'zoom')}.`;
  if (route.kind === 'read' && analysis.plan.slices.length === 1)
    return `Full detail: ${partsText(route.file(), analysis)}`;
  return undefined;
}

export function restText(route: Route, first: number, last: number): string | undefined {
  const range = first === last ? `${first}` : `${first}-${last}`;
  if (route.kind === 'tools') return `For the rest, call ${toolName(route, 'zoom')} with slice ${range}.`;
  return route.kind === 'read' ? `For the rest, Read ${route.file()} with offset ${range}.` : undefined;
}

export function frameText(route: Route): string | undefined {
  if (route.kind === 'tools') return `For another, call ${toolName(route, 'zoom')} with its frame.`;
  return route.kind === 'read' ? `For another, Read ${route.file()} with pages "N".` : undefined;
}

export function askText(route: Route, analysis: Analysis): string | undefined {
  if (route.kind === 'tools')
    return `To look closer, call ${toolName(route, 'ask')} or ${toolName(route, 'zoom')}.`;
  return route.kind === 'read' ? `To have a part described: ${partsText(route.file(), analysis)}` : undefined;
}
