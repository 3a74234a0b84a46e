import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { ApiRequest } from './requests.ts';
import { HANG, type Reply } from './script.ts';

type Content =
  | { readonly type: 'text'; readonly text: string }
  | { readonly type: 'tool_use'; readonly id: string; readonly name: string; readonly input: object };

const USAGE = { input_tokens: 100, output_tokens: 20 };

const ERROR_TYPES: Readonly<Record<number, string>> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  429: 'rate_limit_error',
};

let calls = 0;

/** Ids sort in the order of the calls, and never repeat in a resumed conversation. */
const nextCallId = (): string => `toolu_${String(++calls).padStart(6, '0')}`;

export function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function send(
  response: ServerResponse,
  request: ApiRequest,
  content: Content[],
  stopReason: string,
  usage = USAGE,
): void {
  const message = {
    id: `msg_${randomUUID()}`,
    type: 'message',
    role: 'assistant',
    model: request.model,
    usage,
  };
  if (!request.stream) return sendJson(response, 200, { ...message, content, stop_reason: stopReason });

  const emit = (type: string, fields: object = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  emit('message_start', { message: { ...message, content: [], stop_reason: null } });
  for (const [index, block] of content.entries()) {
    const [opening, delta] =
      block.type === 'text'
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
    emit('content_block_start', { index, content_block: { ...block, ...opening } });
    emit('content_block_delta', { index, delta });
    emit('content_block_stop', { index });
  }
  emit('message_delta', { delta: { stop_reason: stopReason }, usage });
  emit('message_stop');
  response.end();
}

/** Answers as the Messages API would, streaming when asked to. */
export function sendReply(response: ServerResponse, request: ApiRequest, reply: Reply): void {
  if (reply === HANG) return;
  if (typeof reply === 'string') return send(response, request, [{ type: 'text', text: reply }], 'end_turn');
  if ('text' in reply) return send(response, request, [{ type: 'text', text: reply.text }], reply.stopReason);
  if ('status' in reply) {
    const error = {
      type: ERROR_TYPES[reply.status] ?? 'api_error',
      message: reply.message ?? 'scripted failure',
    };
    return sendJson(response, reply.status, { type: 'error', error });
  }
  const asked = [reply].flat();
  const content = asked.map(({ name, input }): Content => ({
    type: 'tool_use',
    id: nextCallId(),
    name,
    input,
  }));
  send(response, request, content, 'tool_use', {
    ...USAGE,
    input_tokens: asked[0]?.inputTokens ?? USAGE.input_tokens,
  });
}
