import { agentModels } from './call-worker.ts';
import { inlineObstacle, requests } from './coverage.ts';
import type { Engine, Next, ResultOf, Row } from './engine.ts';
import { arrivals } from './inline.ts';
import { base64In, blocksIn, printOf } from './placement.ts';

export function watchResponse(_: Engine, e: Row, next: Next<'session.append'>): ResultOf<'session.append'> {
  if (e.agentId && e.origin.model) agentModels.set(e.agentId, e.origin.model);
  // The model answered an image that no request was seen to carry.
  if (!requests.seen && arrivals.size > 0) requests.hidden = true;
  return next(e);
}

/** `tool.run` gives an error as text alone, so the images in an MCP tool's error are gated in the request. */
export async function watchErrors(
  $: Engine,
  e: Row,
  next: Next<'session.append'>,
): ResultOf<'session.append'> {
  const found = e.message.content
    .filter((block) => block.is_error)
    .flatMap(({ content, tool_use_id: id }) =>
      blocksIn(content)
        .flatMap((block) => base64In(block) ?? [])
        .map((base64) => ({ print: printOf(base64), agentId: e.agentId, call: { tool: e.origin.tool, id } })),
    );
  if (found.length > 0 && !(await inlineObstacle($))) for (const arrival of found) arrivals.add(arrival);
  return next(e);
}
