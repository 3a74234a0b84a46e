import spawn from 'cross-spawn';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import type { ChildProcess, ChildProcessWithoutNullStreams } from 'node:child_process';
import { cliReply, type Run } from './cli-reply.ts';
import { DescribeError } from './describe-error.ts';
import type { Describer, DescriberRequest, Environment } from './describer.ts';

/** A file, because a line break in an argument does not survive a Windows `.cmd` shim. */
const SYSTEM_PROMPT_FILE = 'system-prompt.txt';

/** The user's settings can set variables over the environment, and only these settings win over theirs. */
const SETTINGS_FILE = 'settings.json';

/** No tools, and none of the user's CLAUDE.md, hooks or MCP servers. `--bare` would also drop their login. */
const ARGUMENTS = [
  ['-p', '--safe-mode', '--strict-mcp-config', '--disable-slash-commands', '--no-session-persistence'],
  ['--tools', '', '--effort', 'low', '--settings', SETTINGS_FILE, '--system-prompt-file', SYSTEM_PROMPT_FILE],
  ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
].flat();

const CHILD_VARIABLES = {
  /** Turns off this package's hook, and `png-safe-read.sh`, in the child. */
  CLAUDE_IMAGE_PROXY: '1',
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  /** The session's own level would win over `--effort`. */
  CLAUDE_CODE_EFFORT_LEVEL: 'low',
  /** The default retries take three minutes. */
  CLAUDE_CODE_MAX_RETRIES: '1',
};

interface CliOptions {
  /** Claude Code's executable: a name on the PATH, or a path. */
  readonly command: string;
  readonly env: Environment;
  /** Variables that win over `env` and over the user's settings. They are written to a file, so none is a secret. */
  readonly overrides?: Environment;
}

function kill(child: ChildProcess): void {
  // On Windows the child may be a shim, whose own child would live on.
  if (process.platform === 'win32') spawn.sync('taskkill', ['/pid', String(child.pid), '/t', '/f']);
  else child.kill('SIGKILL');
  // A wrapper script's own child would keep these, and so this process, open.
  for (const stream of child.stdio) stream?.destroy();
}

async function run({ command, env }: CliOptions, request: DescriberRequest, cwd: string): Promise<Run> {
  const { model, content, signal } = request;
  signal.throwIfAborted();
  const executable = basename(command) === command ? command : resolve(command);
  const child = spawn(executable, [...ARGUMENTS, `--model=${model}`], {
    cwd,
    env,
    windowsHide: true,
  }) as ChildProcessWithoutNullStreams;
  const stop = () => kill(child);
  signal.addEventListener('abort', stop);
  process.once('exit', stop);
  try {
    // A child that stops reading says why in its output.
    child.stdin.on('error', () => {});
    child.stdin.end(`${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`);
    const [stdout, stderr] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { stdout, stderr, exitCode: child.exitCode };
  } catch (cause) {
    signal.throwIfAborted();
    const message = `could not start "${command}": install Claude Code or set describer.command`;
    throw new DescribeError('describer-missing', message, { cause });
  } finally {
    signal.removeEventListener('abort', stop);
    process.off('exit', stop);
  }
}

/** One `claude -p` run on the user's own login, away from any project. */
export function cliDescriber({ command, env, overrides }: CliOptions): Describer {
  return async (request) => {
    const variables = {
      ...CHILD_VARIABLES,
      CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(request.maxTokens),
      ...overrides,
    };
    const folder = await mkdtemp(join(tmpdir(), 'imagegate-describer-'));
    try {
      await writeFile(join(folder, SYSTEM_PROMPT_FILE), request.system);
      await writeFile(join(folder, SETTINGS_FILE), JSON.stringify({ env: variables }));
      return cliReply(await run({ command, env: { ...env, ...variables } }, request, folder));
    } finally {
      await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
    }
  };
}
