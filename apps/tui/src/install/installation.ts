import { messageOf } from '@imagegate/gateway';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { claudeFiles, SCOPES, type ClaudeFiles, type Scope } from '../claude/files.ts';
import { findHost, NO_CLAUDE_ADVICE, type ClaudeProgram } from '../claude/host.ts';
import { readJson } from '../claude/json-file.ts';
import {
  handlersOf,
  serversSchema,
  settingsSchema,
  type Handler,
  type Settings,
} from '../claude/settings.ts';
import { PLUGIN, type Frontend } from './frontends.ts';
import { isOwnHook } from './hook-entries.ts';

export interface Registration {
  readonly frontend: Frontend;
  readonly scope: Scope;
  /** What Claude Code runs. The mod has none of its own. */
  readonly handler?: Handler;
}

/** Claude Code and imagegate as they stand, seen from one folder. */
export interface Installation {
  readonly files: ClaudeFiles;
  readonly host: ClaudeProgram | undefined;
  readonly settings: Readonly<Record<Scope | 'managed', Settings>>;
  readonly registrations: readonly Registration[];
  /** The plugin's installs in every project. */
  readonly pluginInstalls: number;
  readonly marketplace: z.infer<typeof marketplacesSchema>['imagegate'];
  /** Files that were taken as empty because they don't parse. */
  readonly unreadable: readonly string[];
}

const stateSchema = z.object({
  mcpServers: serversSchema,
  projects: z.optional(z.record(z.string(), z.object({ mcpServers: serversSchema }))),
});

const installSchema = z.object({ scope: z.string(), projectPath: z.optional(z.string()) });
const pluginsSchema = z.object({
  plugins: z.optional(z.object({ [PLUGIN]: z.optional(z.array(installSchema)) })),
});

const marketplacesSchema = z.object({
  imagegate: z.optional(z.object({ source: z.object({ source: z.string(), path: z.optional(z.string()) }) })),
});

/** Reads files only: `claude mcp list` would start every server that the user has. */
export function readInstallation(files: ClaudeFiles, host: ClaudeProgram | undefined): Installation {
  const unreadable: string[] = [];
  function read<Value extends object>(path: string, schema: z.ZodMiniType<Value>): Partial<Value> {
    try {
      return readJson(path, schema).value;
    } catch (error) {
      unreadable.push(messageOf(error));
      return {};
    }
  }
  const settings = {
    user: read(files.settings.user, settingsSchema),
    project:
      files.settings.project === files.settings.user ? {} : read(files.settings.project, settingsSchema),
    local: read(files.settings.local, settingsSchema),
    managed: read(files.settings.managed, settingsSchema),
  };
  const state = read(files.state, stateSchema);
  const servers = {
    user: state.mcpServers,
    project: read(files.projectServers, settingsSchema).mcpServers,
    local: (state.projects?.[files.root] ?? state.projects?.[files.root.replaceAll('\\', '/')])?.mcpServers,
  };
  const installs = read(join(files.plugins, 'installed_plugins.json'), pluginsSchema).plugins?.[PLUGIN] ?? [];
  const here = installs.filter(({ projectPath = files.cwd }) =>
    [files.cwd, files.root].includes(projectPath),
  );

  const registrations = SCOPES.flatMap((scope): Registration[] => {
    const [hook, server] = [handlersOf(settings[scope]).find(isOwnHook), servers[scope]?.imagegate];
    return [
      ...(hook ? [{ frontend: 'hook', scope, handler: hook } as const] : []),
      ...(here.some((install) => install.scope === scope) ? [{ frontend: 'mod', scope } as const] : []),
      ...(server ? [{ frontend: 'mcp', scope, handler: server } as const] : []),
    ];
  });
  const marketplace = read(join(files.plugins, 'known_marketplaces.json'), marketplacesSchema).imagegate;
  return { files, host, settings, registrations, pluginInstalls: installs.length, marketplace, unreadable };
}

export const detect = async (): Promise<Installation> => readInstallation(claudeFiles(), await findHost());

export const registrationOf = ({ registrations }: Installation, frontend: Frontend, scope: Scope) =>
  registrations.find((found) => found.frontend === frontend && found.scope === scope);

export function requireHost({ host }: Installation): ClaudeProgram {
  if (host) return host;
  throw new Error(
    `Claude Code (claude) is not on the PATH, nor in VS Code or the desktop app. The mod and the MCP server are registered through it: ${NO_CLAUDE_ADVICE}`,
  );
}
