import { agentTranscriptPath, followContext, type ContextState } from '@imagegate/transcript';
import type { Conversation } from '../contract.ts';
import { ifPossible, readJson, writeItem, type Store } from '../store/store.ts';
import { conversationKey } from './sent-log.ts';

export type Context = Pick<ContextState, 'images' | 'answered' | 'resetAt' | 'found'>;

const NO_CONTEXT: Context = { images: [], answered: [], found: false };

/** What the agent's transcript says is in its context. Each call reads only what was written since the last. */
export function readContext(store: Store, conversation: Conversation): Context {
  const { transcriptPath, agentId } = conversation;
  if (!transcriptPath) return NO_CONTEXT;
  const name = `${conversationKey(conversation)}.context.json`;
  const previous = readJson(store, 'conversations', name);
  const context = followContext(agentTranscriptPath(transcriptPath, agentId), previous);
  const text = JSON.stringify(context);
  if (context.found && text !== JSON.stringify(previous))
    ifPossible(() => writeItem(store, 'conversations', name, text));
  return context;
}
