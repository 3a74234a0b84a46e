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

/** Claude Code on the PATH, or else the program that the policy names. */
export async function findHost(): Promise<ClaudeProgram | undefined> {
  for (const command of new Set(['claude', loadPolicy().policy.describer.command])) {
    const version = /\d+\.\d+\.\d+/.exec(await runProcess(command, ['--version']).catch(() => ''))?.[0];
    if (version) return { command, version };
  }
  return undefined;
}
