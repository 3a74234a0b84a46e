// Other projects and other Claude Code folders can't be seen from here, so each install leaves a claim on the runtime.
import { existsSync, readFileSync } from 'node:fs';
import type { ClaudeFiles, Scope } from '../claude/files.ts';
import { NAME, type Frontend } from './frontends.ts';
import { dataPath, nameFor, pathsIn } from './own-files.ts';

export interface Claim {
  readonly path: string;
  /** The file that holds the registration. */
  readonly holder: string;
}

export function claimOf(files: ClaudeFiles, frontend: Frontend, scope: Scope): Claim {
  const servers = scope === 'project' ? files.projectServers : files.state;
  const path = dataPath('installs', `${frontend}-${nameFor(files.settings[scope])}`);
  return { path, holder: frontend === 'mcp' ? servers : files.settings[scope] };
}

/** A claim lapses when its file is gone or was cleaned by hand. */
export const hasOtherClaims = (leaving: readonly Claim[]): boolean =>
  pathsIn(dataPath('installs'))
    .filter((path) => !leaving.some((claim) => claim.path === path))
    .map((path) => readFileSync(path, 'utf8'))
    .some((holder) => existsSync(holder) && readFileSync(holder, 'utf8').includes(NAME));
