import type { Conversation, Origin } from '../contract.ts';
import type { Gate } from '../gate.ts';
import { saveForModel, sessionFile } from '../host/session-files.ts';
import type { Route } from '../notes/route.ts';
import { quoted } from '../notes/wording.ts';
import type { Original } from '../original.ts';
import { serverIsPresent } from '../store/presence.ts';

/** The best way to more detail that this conversation really has. */
export function findRoute(
  { store, env }: Gate,
  original: Original,
  origin: Origin,
  conversation: Conversation,
): Route {
  const { sessionId, transcriptPath } = conversation;
  if (origin.frontend === 'mcp' || serverIsPresent(store, env, sessionId)) return { kind: 'tools' };
  if (origin.frontend !== 'hook' && origin.frontend !== 'mod') return { kind: 'none' };
  if (original.path && (origin.way === 'read' || origin.way === 'mention'))
    return { kind: 'read', file: () => 'it' };
  if (origin.way === 'mcp' && sessionFile(transcriptPath, original.path))
    return { kind: 'read', file: () => 'its source file' };
  if (!transcriptPath) return { kind: 'none' };
  // Read picks its handling by the name, and the gate tells the format by content, so one extension serves all.
  return {
    kind: 'read',
    file: () => quoted(saveForModel(transcriptPath, `${original.id}.png`, original.bytes)),
  };
}
