import type { Conversation } from '@imagegate/gateway';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';

const sessionSchema = z.object({ sessionId: z.string() });

/**
 * The Claude Code conversation that this server is serving now, whose budget its pictures count toward. The session in
 * the environment is stale after `/clear`; the host's record of its own process is not. Other clients have none.
 */
export function conversationOf(env: NodeJS.ProcessEnv): Conversation {
  const home = env['CLAUDE_CONFIG_DIR'] ?? join(homedir(), '.claude');
  try {
    const { sessionId } = sessionSchema.parse(
      JSON.parse(readFileSync(join(home, 'sessions', `${process.ppid}.json`), 'utf8')),
    );
    const transcriptPath = readdirSync(join(home, 'projects'))
      .map((project) => join(home, 'projects', project, `${sessionId}.jsonl`))
      .find((path) => existsSync(path));
    return transcriptPath ? { sessionId, transcriptPath } : {};
  } catch {
    return {};
  }
}
