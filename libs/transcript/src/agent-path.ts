import { basename, join } from 'node:path';

/** Claude Code gives a subagent's hooks the parent's transcript, and keeps the subagent's own beside it. */
export const agentTranscriptPath = (transcriptPath: string, agentId?: string): string =>
  agentId
    ? join(transcriptPath.replace(/\.jsonl$/, ''), 'subagents', `agent-${basename(agentId)}.jsonl`)
    : transcriptPath;

/** The session's own transcript, given that or a subagent's. */
export const sessionTranscriptPath = (path: string): string =>
  path.replace(/[\\/]subagents[\\/].+$/, '.jsonl');

export const isSubagentTranscript = (path: string): boolean => basename(path).startsWith('agent-');
