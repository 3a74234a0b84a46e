import { forgetEverywhere } from '@imagegate/claude-code';
import { lastSent, openStore } from '@imagegate/gateway/store';
import type { Job, OutputOf } from '../job.ts';
import { NO_IMAGE_YET } from './show.ts';

export async function forget(
  { gateway, session: { sessionId } }: Job,
  typedId: string | undefined,
): Promise<OutputOf<'command'>> {
  const store = openStore(gateway.policy().policy);
  const chosen = typedId ?? lastSent(store, { sessionId })?.id;
  if (!chosen) return { text: NO_IMAGE_YET };
  const { id, lines, sessions } = await forgetEverywhere(store, process.env, chosen);
  const here = sessionId && sessions.includes(sessionId) ? ['/clear starts a conversation without it.'] : [];
  return { text: [...lines, ...here].join('\n'), forgot: id };
}
