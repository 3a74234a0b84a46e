import * as z from 'zod/mini';
import { DescribeError } from './describe-error.ts';
import type { DescriberReply } from './describer.ts';

/** Its own advice, `/login`, misleads someone whose session works: hooks and MCP servers never get the session's token. */
const NOT_LOGGED_IN = 'Not logged in outside this session; imagegate doctor says what to set';

const count = z.catch(z.number(), 0);

const eventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('assistant'),
    is_api_error_message: z.optional(z.boolean()),
    message: z.object({ content: z.array(z.object({ text: z.optional(z.string()) })) }),
  }),
  z.object({
    type: z.literal('result'),
    is_error: z.boolean(),
    result: z.catch(z.string(), ''),
    stop_reason: z.nullish(z.string()),
    num_turns: count,
    usage: z.optional(
      z.object({
        input_tokens: count,
        cache_creation_input_tokens: count,
        cache_read_input_tokens: count,
        output_tokens: count,
      }),
    ),
  }),
]);

function eventsIn(line: string): z.infer<typeof eventSchema>[] {
  try {
    return [eventSchema.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}

export interface Run {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number | null;
}

/** Reads `claude -p --output-format stream-json`. */
export function cliReply({ stdout, stderr, exitCode }: Run): DescriberReply {
  const events = stdout.split('\n').flatMap(eventsIn);
  const result = events.findLast((event) => event.type === 'result');
  if (result?.stop_reason === 'refusal') return { text: '', stopReason: 'refusal' };
  if (!result || result.is_error || exitCode !== 0) {
    const said = result?.is_error ? result.result : stderr.trim().split('\n').at(-1);
    if (said?.startsWith('Not logged in')) throw new DescribeError('describer-failed', NOT_LOGGED_IN);
    throw new DescribeError('describer-failed', said || `claude gave no answer (exit code ${exitCode})`);
  }
  // Claude Code drops an image that the API rejects, asks again without it, and calls that a success.
  const apiError = events
    .filter((event) => event.type === 'assistant')
    .find((event) => event.is_api_error_message);
  if (apiError)
    throw new DescribeError(
      'description-blind',
      apiError.message.content[0]?.text ?? 'the API rejected the image',
    );

  const { usage } = result;
  return {
    text: result.result,
    // With no tools, a second turn only follows an answer that broke off, and `result` is then just its end.
    stopReason: result.num_turns > 1 ? 'max_tokens' : (result.stop_reason ?? undefined),
    usage: usage && {
      inputTokens: usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens,
      outputTokens: usage.output_tokens,
    },
  };
}
