import { DescribeError } from './describe-error.ts';
import type { Describer, Environment } from './describer.ts';

/** What Claude Code 2.1 means by each alias. The API knows none of that kind. */
const ALIASES = new Map([
  ['haiku', 'claude-haiku-5-5'],
  ['sonnet', 'claude-sonnet-5-6'],
  ['opus', 'claude-opus-5-6'],
  ['fable', 'claude-fable-5-2'],
]);

/** Claude Code's variables move an alias here too. Its `[1m]` only asks for a longer context. */
function modelId(model: string, env: Environment): string {
  const bare = (name: string) => name.replace(/\[1m]$/i, '');
  const alias = bare(model).toLowerCase();
  const usual = ALIASES.get(alias);
  return bare(usual ? env[`ANTHROPIC_DEFAULT_${alias.toUpperCase()}_MODEL`] || usual : model);
}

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
        model: modelId(model, env),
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
