import { NO_CONTEXT, type Environment, type Host } from '@imagegate/gateway';
import { agentTranscriptPath, followContext, readPrompts } from '@imagegate/transcript';
import { routeFinder } from './find-route.ts';
import { hostCost } from './host-cost.ts';
import { currentSession } from './session/current-conversation.ts';
import { describerProgram } from './session/describer-program.ts';

/** The MCP server's tools, whether it was registered directly or by a plugin. */
export const isOwnTool = (tool: string): boolean => /^mcp__(plugin_imagegate_)?imagegate__/.test(tool);

export const claudeCodeHost = (env: Environment): Host => ({
  readContext: ({ transcriptPath, agentId }, previous) =>
    transcriptPath ? followContext(agentTranscriptPath(transcriptPath, agentId), previous) : NO_CONTEXT,
  readQuestion: ({ transcriptPath, agentId }) =>
    transcriptPath ? readPrompts(agentTranscriptPath(transcriptPath, agentId)).join('\n\n') : '',
  describerProgram: (command) => describerProgram(env, command),
  findRoute: routeFinder(env),
  costOf: hostCost,
  isOwnTool,
  currentSession: () => currentSession(env),
});
