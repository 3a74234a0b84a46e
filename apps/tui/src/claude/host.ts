import { describerProgram } from '@imagegate/claude-code';
import { loadPolicy } from '@imagegate/gateway/policy';
import { runProcess } from '../run-process.ts';

export interface ClaudeProgram {
  readonly command: string;
  readonly version: string;
}

/** Earlier releases have mods, but not all that this one calls on. */
export const MODS_SINCE = '2.1.347';

export const runsMods = ({ version }: ClaudeProgram): boolean =>
  version.localeCompare(MODS_SINCE, 'en', { numeric: true }) >= 0;

export const NO_CLAUDE_ADVICE =
  "install Claude Code's command (npm install -g @anthropic-ai/claude-code), or name your copy: imagegate config set describer.command PATH";

/** Claude Code on the PATH, else the program that the policy names, else the copy of an editor or the desktop app. */
export async function findHost(): Promise<ClaudeProgram | undefined> {
  const named = loadPolicy().policy.describer.command;
  for (const command of new Set(['claude', named, describerProgram(process.env, 'claude').command])) {
    const version = /\d+\.\d+\.\d+/.exec(await runProcess(command, ['--version']).catch(() => ''))?.[0];
    if (version) return { command, version };
  }
  return undefined;
}
