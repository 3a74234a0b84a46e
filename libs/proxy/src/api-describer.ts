import { DescribeError } from './describe-error.ts';
import type { Describer, Environment } from './describer.ts';

/** What Claude Code 2.1 means by `haiku`. The API knows no aliases of that kind. */
const HAIKU = 'claude-haiku-5-5';

const DEFAULT_BASE_URL = 'https://api.anthropic.com';

/** The view is there to fall back on, so a second failure is not worth waiting out. */
const RETRIES = 1;

/** The Anthropic API, with the key and base URL in `env`. The signal also ends the wait between retries. */
export function apiDescriber({ env }: { readonly env: Environment }): Describer {
  return async ({ model, system, content, maxTokens, signal }) => {
    const apiKey = env['ANTHROPIC_API_KEY'];
    const authToken = env['ANTHROPIC_AUTH_TOKEN'];
    if (!apiKey && !authToken)
      throw new DescribeError('describer-missing', 'the api describer needs ANTHROPIC_API_KEY to be set');

    const { Anthropic } = await import('@anthropic-ai/sdk');
    const client = new Anthropic({
      ...(apiKey ? { apiKey } : { apiKey: null, authToken }),
      baseURL: env['ANTHROPIC_BASE_URL'] || DEFAULT_BASE_URL,
      maxRetries: RETRIES,
      // The SDK logs to stdout, which carries the hook's and the MCP server's answers.
      logLevel: 'off',
    });
    const message = await client.messages.create(
      {
        model: model === 'haiku' ? env['ANTHROPIC_DEFAULT_HAIKU_MODEL'] || HAIKU : model,
        max_tokens: maxTokens,
        system,
        messages: [{ role: 'user', content: [...content] }],
      },
      { signal },
    );
    return {
      text: message.content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
      stopReason: message.stop_reason ?? undefined,
      usage: { inputTokens: message.usage.input_tokens, outputTokens: message.usage.output_tokens },
    };
  };
}
