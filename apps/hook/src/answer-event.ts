import { gateFailedRead, gateToolResult } from '@imagegate/claude-code';
import type { Gateway } from '@imagegate/gateway';
import * as z from 'zod/mini';

const optionalText = z.catch(z.optional(z.string()), undefined);

export const eventSchema = z.object({
  hook_event_name: z.string(),
  session_id: optionalText,
  agent_id: optionalText,
  transcript_path: optionalText,
  cwd: optionalText,
  model: optionalText,
  tool_name: z.string(),
  tool_input: z.optional(z.unknown()),
  tool_use_id: optionalText,
  tool_response: z.optional(z.unknown()),
  error: optionalText,
});

export type HookEvent = z.infer<typeof eventSchema>;

export interface HookOutput {
  /** Shown to the user. */
  readonly systemMessage?: string;
  readonly hookSpecificOutput?: {
    readonly hookEventName: string;
    readonly updatedToolOutput?: unknown;
    readonly additionalContext?: string;
  };
}

/** Read says these only of a file that it was permitted to open. Any other failure could be a denial. */
const OPENED_BUT_NOT_DECODED =
  /^(?:File has an image extension but|Unable to resize image|Image file is empty)/;

function handlerOf({ hook_event_name: event, tool_name: tool, error = '' }: HookEvent) {
  if (event === 'PostToolUse') return gateToolResult;
  return event === 'PostToolUseFailure' && tool === 'Read' && OPENED_BUT_NOT_DECODED.test(error)
    ? gateFailedRead
    : undefined;
}

/** Nothing, where the result stays as it is and there is nothing to say. */
export async function answerEvent(
  gateway: Gateway,
  event: HookEvent,
  signal: AbortSignal,
): Promise<HookOutput | undefined> {
  const handle = handlerOf(event);
  if (!handle) return undefined;
  const { response, context, admissions } = await handle(
    gateway,
    {
      tool: event.tool_name,
      input: event.tool_input,
      response: event.tool_response,
      toolUseId: event.tool_use_id,
      frontend: 'hook',
    },
    {
      sessionId: event.session_id,
      agentId: event.agent_id,
      transcriptPath: event.transcript_path,
      model: event.model,
    },
    { signal },
  );
  const warnings = [...new Set(admissions.flatMap((admission) => admission.warnings))];
  const changed = response !== undefined || context !== '';
  if (!changed && warnings.length === 0) return undefined;
  return {
    systemMessage: warnings.map((warning) => `imagegate: ${warning}`).join('\n') || undefined,
    hookSpecificOutput: changed
      ? {
          hookEventName: event.hook_event_name,
          updatedToolOutput: response,
          additionalContext: context || undefined,
        }
      : undefined,
  };
}
