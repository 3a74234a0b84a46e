import type { Conversation } from '../contract.ts';
import type { Gate } from '../gate.ts';
import { NO_CONTEXT, type Context } from '../host.ts';
import { ifPossible, readJson, writeItem } from '../store/store.ts';
import { conversationKey } from './sent-log.ts';

/** What the host says is in the agent's context. The answer is stored, so that the next call reads only what is new. */
export function readContext({ host, store }: Gate, conversation: Conversation): Context {
  const key = conversationKey(conversation);
  if (!key) return NO_CONTEXT;
  const name = `${key}.context.json`;
  const previous = readJson(store, 'conversations', name);
  const context = host.readContext(conversation, previous);
  const text = JSON.stringify(context);
  if (context.found && text !== JSON.stringify(previous))
    ifPossible(() => writeItem(store, 'conversations', name, text));
  return context;
}
