import { askWorker } from './call-worker.ts';
import type { Engine, Next, ResultOf, ToolEvent, ToolResult } from './engine.ts';
import { nextPrompt } from './next-prompt.ts';

/** Claude Code refuses these as binary before it checks a permission or runs Read. */
const REFUSED_FORMAT = /\.(?:heic|heif|avif|bmp|tiff?|ico)$/i;

const OPENED_BUT_NOT_DECODED = /File has an image extension but|Unable to resize image|Image file is empty/;

/** An image block, the start of a picture in base64, or a result that was moved to a file. */
const MCP_MARKS = /"type":"image"|iVBORw0KGg|\/9j\\*\/|R0lGOD[dl]|UklGR|exceeds maximum allowed tokens/;

/** Spares the worker, and its start, the results that hold no image. */
function mayHoldImage(tool: string, result: unknown): boolean {
  if (tool.startsWith('mcp__')) return MCP_MARKS.test(JSON.stringify(result) ?? '');
  const { type, isImage } = (result ?? {}) as { type?: string; isImage?: boolean };
  if (type === 'notebook') return JSON.stringify(result).includes('"image_data"');
  return type === 'image' || type === 'parts' || isImage === true;
}

function callOf(e: ToolEvent) {
  const { tool, tool_use_id: toolUseId, agentId: _, ...input } = e;
  return { tool, toolUseId, input };
}

function answer(
  ran: ToolResult,
  { response, context }: { response?: unknown; context?: string },
): ToolResult {
  const contexts = [...(ran.context ?? []), ...(context ? [context] : [])];
  if (response !== undefined) return { result: response, context: contexts };
  return context ? { ...ran, context: contexts } : ran;
}

/** `tool.run` comes after the permission check. */
export async function gateToolRun($: Engine, e: ToolEvent, next: Next<'tool.run'>): ResultOf<'tool.run'> {
  const ran = await next(e);
  if (!ran.isError && nextPrompt.untouchedFiles.delete(e.file_path ?? '')) return ran;
  const scope = { agentId: e.agentId, signal: next.signal };
  if (ran.isError && e.tool === 'Read' && OPENED_BUT_NOT_DECODED.test(ran.text ?? ''))
    return answer(ran, (await askWorker($, 'file', callOf(e), scope)) ?? {});
  if (ran.isError || !mayHoldImage(e.tool, ran.result)) return ran;
  return answer(ran, (await askWorker($, 'tool', { ...callOf(e), response: ran.result }, scope)) ?? {});
}

/** An answer at `tool.call` skips the permission check, so it is asked here, and only `allow` will do. */
export async function readRefusedFormat(
  $: Engine,
  e: ToolEvent,
  next: Next<'tool.call'>,
): ResultOf<'tool.call'> {
  if (!REFUSED_FORMAT.test(e.file_path ?? '')) return next(e);
  const call = callOf(e);
  const { decision } = await $.tool.check({ tool: 'Read', input: call.input });
  if (decision !== 'allow') return next(e);
  const reply = await askWorker($, 'file', call, { agentId: e.agentId, signal: next.signal });
  return reply?.response === undefined ? next(e) : answer({}, reply);
}
