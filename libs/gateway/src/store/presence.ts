import { rmSync } from 'node:fs';
import * as z from 'zod/mini';
import type { Environment } from '../locations.ts';
import { ifPossible, listShelf, pathIn, readJson, writeItem, type Store } from './store.ts';

/** An MCP server and a hook belong together when one Claude Code process started both, or they name one session. */
const presenceSchema = z.object({ hostPid: z.number(), sessionId: z.optional(z.string()) });

const isAlive = (pid: number): boolean => ifPossible(() => process.kill(pid, 0)) ?? false;

export function markServer(store: Store, env: Environment): void {
  const presence: z.infer<typeof presenceSchema> = {
    hostPid: process.ppid,
    sessionId: env['CLAUDE_CODE_SESSION_ID'],
  };
  ifPossible(() => writeItem(store, 'servers', String(process.pid), JSON.stringify(presence)));
}

/** Whether the model that this process serves has the MCP server's tools. */
export function serverIsPresent(store: Store, env: Environment, sessionId: string | undefined): boolean {
  return listShelf(store, 'servers').some((name) => {
    if (!isAlive(Number.parseInt(name, 10))) {
      ifPossible(() => rmSync(pathIn(store, 'servers', name)));
      return false;
    }
    const { data } = presenceSchema.safeParse(readJson(store, 'servers', name));
    if (!data) return false;
    const sameHost = data.hostPid === process.ppid || String(data.hostPid) === env['CLAUDE_PID'];
    return sameHost || (sessionId !== undefined && data.sessionId === sessionId);
  });
}
