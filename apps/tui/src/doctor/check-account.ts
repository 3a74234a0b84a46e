import { describerProgram } from '@imagegate/claude-code';
import type { Policy } from '@imagegate/gateway/policy';
import { tmpdir } from 'node:os';
import * as z from 'zod/mini';
import { runsMods } from '../claude/host.ts';
import type { Installation } from '../install/installation.ts';
import { runProcess } from '../run-process.ts';
import { shortPath } from '../terminal/format.ts';
import { ok, warning, type Finding } from './finding.ts';

const CHECK = 'Descriptions';

/** Claude Code keeps this from hooks and MCP servers. */
const TOKEN = 'CLAUDE_CODE_OAUTH_TOKEN';

const statusSchema = z.object({
  loggedIn: z.boolean(),
  authMethod: z.string(),
  apiProvider: z.optional(z.string()),
  apiKeySource: z.optional(z.string()),
  email: z.nullish(z.string()),
});

type Login = z.infer<typeof statusSchema>;

/** Asks Claude Code which login it would use if the describer started it. That costs nothing, and shows no secret. */
async function describerLogin(command: string): Promise<Login | undefined> {
  const program = describerProgram(process.env, command);
  const args = ['--settings', JSON.stringify({ env: program.overrides }), 'auth', 'status'];
  const env = { ...process.env, [TOKEN]: undefined, ...program.overrides };
  try {
    // It exits with 1 when there is no login.
    const until = (output: string) => output.trimEnd().endsWith('}');
    return statusSchema.parse(
      JSON.parse(await runProcess(program.command, args, { env, cwd: tmpdir(), until })),
    );
  } catch {
    return undefined;
  }
}

function payerOf({ authMethod, apiProvider = 'firstParty', apiKeySource, email }: Login): string {
  if (apiProvider !== 'firstParty') return `your ${apiProvider} account`;
  if (apiKeySource) return `the API key from ${apiKeySource}`;
  return authMethod === 'oauth_token'
    ? 'the account of your token'
    : `your Claude login${email ? ` (${email})` : ''}`;
}

function checkApiKey(): Finding {
  const name = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'].find((one) => process.env[one]);
  return name
    ? ok(CHECK, `billed to ${name}, since describer.backend is api`)
    : warning(
        CHECK,
        'describer.backend is api, and there is no key',
        'set ANTHROPIC_API_KEY, or imagegate config unset describer.backend',
      );
}

/** Which account pays for what the hook, the MCP server and the commands describe. The mod uses the session itself. */
export async function checkAccount(
  { host, files, settings }: Installation,
  { describer }: Policy,
): Promise<Finding[]> {
  if (describer.backend === 'api') return [checkApiKey()];
  // An early Claude Code would take `auth status` for a prompt.
  const login = host && runsMods(host) ? await describerLogin(describer.command) : undefined;
  if (!login) return [];
  const tokenAdvice = `set ${TOKEN} under "env" in ${shortPath(files.settings.user)}`;
  const tokenIsWithheld = !!process.env[TOKEN] && !settings.user.env?.[TOKEN];
  const withheld = `Claude Code keeps ${TOKEN} from hooks and MCP servers`;
  if (!login.loggedIn) {
    const cause = tokenIsWithheld ? withheld : 'claude has no login of its own';
    return [
      warning(
        CHECK,
        `only the mod can have images described: ${cause}`,
        `claude auth login, or ${tokenAdvice}`,
      ),
    ];
  }
  return tokenIsWithheld && !login.apiKeySource
    ? [warning(CHECK, `billed to ${payerOf(login)} and not to your token, since ${withheld}`, tokenAdvice)]
    : [ok(CHECK, `billed to ${payerOf(login)}`)];
}
