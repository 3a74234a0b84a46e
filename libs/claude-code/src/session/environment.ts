import type { Environment } from '@imagegate/gateway';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const configFolder = (env: Environment): string =>
  env['CLAUDE_CONFIG_DIR'] || join(homedir(), '.claude');

export const homeFolder = (env: Environment): string =>
  env[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'] || homedir();

/** Claude Code's own record of projects, MCP servers and answered questions. */
export const stateFile = (env: Environment): string =>
  join(env['CLAUDE_CONFIG_DIR'] || homeFolder(env), '.claude.json');

/** Whether the session was started by `claude -p` or the Agent SDK. */
export const isHeadless = (env: Environment): boolean => !!env['CLAUDE_CODE_ENTRYPOINT']?.startsWith('sdk-');

/** Set for hooks and MCP servers. */
export const projectFolder = (env: Environment): string | undefined => env['CLAUDE_PROJECT_DIR'];

/** The session when this process started, which `/clear` leaves behind. */
export const startingSession = (env: Environment): string | undefined => env['CLAUDE_CODE_SESSION_ID'];

/** The processes that may be the Claude Code which started this one: its parent, or the one that hooks are told of. */
export const hostPids = (env: Environment): number[] =>
  [process.ppid, Number(env['CLAUDE_PID'])].filter(Boolean);
