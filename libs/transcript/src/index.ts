export { agentTranscriptPath, sessionTranscriptPath } from './agent-path.ts';
export { followContext, type ContextState } from './follow-context.ts';
export { readPrompts } from './read-prompts.ts';
export { readLastReply, type LastReply } from './last-reply.ts';
