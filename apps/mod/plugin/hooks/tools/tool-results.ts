import type { Engine, Next, ResultOf, ToolEvent } from '../engine.ts';
import type { State } from '../state.ts';
import { askWorker } from '../worker/call-worker.ts';
import { serverToolsOf, toolUseOf, withReply } from './tool-use.ts';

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

/** `tool.run` comes after the permission check. */
export async function gateToolRun(
  $: Engine,
  state: State,
  e: ToolEvent,
  next: Next<'tool.run'>,
): ResultOf<'tool.run'> {
  const startedAt = Date.now();
  const ran = await next(e);
  const scope = { agentId: e.agentId, signal: next.signal };
  if (ran.isError)
    return e.tool === 'Read' && OPENED_BUT_NOT_DECODED.test(ran.text ?? '')
      ? withReply(ran, await askWorker($, state, 'file', toolUseOf(e), scope))
      : ran;
  if (!mayHoldImage(e.tool, ran.result)) return ran;
  const use = {
    ...toolUseOf(e),
    response: ran.result,
    startedAt,
    untouched: state.files.untouched.delete(e.file_path ?? ''),
    serverTools: await serverToolsOf($, e.tool),
  };
  return withReply(ran, await askWorker($, state, 'tool', use, scope));
}
