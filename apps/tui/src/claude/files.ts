import { configFolder, stateFile } from '@imagegate/claude-code';
import { workingFolder } from '@imagegate/gateway';
import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';

export const SCOPES = ['user', 'project', 'local'] as const;
export type Scope = (typeof SCOPES)[number];

/** Where Claude Code, started in `cwd`, keeps what the installer reads and changes. */
export interface ClaudeFiles {
  readonly cwd: string;
  /** What the local scope belongs to: the repository, or else `cwd`. */
  readonly root: string;
  readonly settings: Readonly<Record<Scope | 'managed', string>>;
  /** Holds the user's and the local MCP servers. */
  readonly state: string;
  readonly projectServers: string;
  readonly plugins: string;
}

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

/** All worktrees of a repository share the main one's local scope. */
function repositoryOf(cwd: string): string | undefined {
  const git = spawnSync('git', ['rev-parse', '--git-common-dir', '--show-toplevel'], {
    cwd,
    encoding: 'utf8',
  });
  if (git.status !== 0) return undefined;
  const [common = '', top = ''] = git.stdout.split('\n');
  return basename(common) === '.git' ? dirname(resolve(cwd, common)) : resolve(top);
}

export function claudeFiles(cwd = workingFolder()): ClaudeFiles {
  const config = resolve(configFolder(process.env));
  const root = repositoryOf(cwd) ?? cwd;
  return {
    cwd,
    root,
    settings: {
      user: join(config, 'settings.json'),
      project: join(cwd, '.claude', 'settings.json'),
      local: join(root === homedir() ? cwd : root, '.claude', 'settings.local.json'),
      managed: join(MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code', 'managed-settings.json'),
    },
    state: resolve(stateFile(process.env)),
    projectServers: join(cwd, '.mcp.json'),
    plugins: join(config, 'plugins'),
  };
}
