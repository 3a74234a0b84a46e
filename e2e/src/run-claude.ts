import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { ApiRequest } from './requests.ts';
import { CLAUDE, type Finished, type RunOptions, type Sandbox } from './sandbox.ts';
import type { Script } from './script.ts';
import type { Traffic } from './stand-in-api.ts';

/** A model of the standard image tier. */
export const MAIN_MODEL = 'claude-sonnet-4-6';

export interface ClaudeOptions extends Script, Omit<RunOptions, 'input'> {
  readonly prompt?: string;
  /** Image files to send with the prompt, as a paste does. */
  readonly pastes?: readonly string[];
  readonly model?: string;
  /** Carries on the project's latest conversation. */
  readonly continued?: boolean;
  readonly args?: readonly string[];
}

export interface ClaudeRun extends Finished, Traffic {
  /** The main model's last request, which holds the whole conversation. */
  readonly last: ApiRequest;
  /** The path of the session's transcript. */
  readonly transcript: string;
}

function pasted(path: string) {
  const mediaType = `image/${extname(path).slice(1).replace('jpg', 'jpeg')}`;
  return {
    type: 'image',
    source: { type: 'base64', media_type: mediaType, data: readFileSync(path, 'base64') },
  };
}

function findTranscript(configDirectory: string, stdout: string): string {
  const name = `${/"session_id":"([^"]+)"/.exec(stdout)?.[1]}.jsonl`;
  const projects = join(configDirectory, 'projects');
  const found = readdirSync(projects, { recursive: true, encoding: 'utf8' }).find((path) =>
    path.endsWith(name),
  );
  if (!found) throw new Error(`Claude Code wrote no ${name}`);
  return join(projects, found);
}

/** One `claude -p` run in the sandbox's project, against the script in `options`. */
export async function runClaude(sandbox: Sandbox, options: ClaudeOptions = {}): Promise<ClaudeRun> {
  const {
    prompt = 'Look at this.',
    pastes = [],
    model = MAIN_MODEL,
    continued,
    args = [],
    env,
    cwd,
  } = options;
  const traffic = sandbox.api.play(options);
  const content = [...pastes.map(pasted), { type: 'text', text: prompt }];
  const formats = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'];
  const finished = await sandbox.run(
    CLAUDE,
    ['-p', '--model', model, ...formats, ...(continued ? ['--continue'] : []), ...args],
    { env, cwd, input: `${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n` },
  );
  return {
    ...finished,
    ...traffic,
    get last() {
      const last = traffic.main.at(-1);
      if (!last)
        throw new Error(`Claude Code sent no request.\n${finished.stderr}${finished.stdout.slice(-2000)}`);
      return last;
    },
    get transcript() {
      return findTranscript(env?.['CLAUDE_CONFIG_DIR'] ?? join(sandbox.home, '.claude'), finished.stdout);
    },
  };
}
