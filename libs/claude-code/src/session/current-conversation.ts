import type { Conversation, Environment } from '@imagegate/gateway';
import { readLastReply } from '@imagegate/transcript';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { configFolder, hostPids, startingSession } from './environment.ts';
import { namesIn } from './list-folder.ts';
import { sessionOf } from './running-sessions.ts';

/** The session in the environment is stale after `/clear`; Claude Code's record of its own process is not. */
export const currentSession = (env: Environment): string | undefined =>
  hostPids(env)
    .map((pid) => sessionOf(configFolder(env), pid))
    .find(Boolean) ?? startingSession(env);

/** The conversation that this process is serving now. Under any other client there is none. */
export function currentConversation(env: Environment): Conversation {
  const sessionId = currentSession(env);
  const projects = join(configFolder(env), 'projects');
  const transcriptPath = (sessionId ? namesIn(projects) : [])
    .map((project) => join(projects, project, `${sessionId}.jsonl`))
    .find((path) => existsSync(path));
  return transcriptPath ? { sessionId, transcriptPath, model: readLastReply(transcriptPath)?.model } : {};
}
