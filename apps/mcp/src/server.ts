import { currentConversation } from '@imagegate/claude-code';
import { isImageId, messageOf, type Gateway } from '@imagegate/gateway';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import manifest from '../../../package.json' with { type: 'json' };
import { confine } from './confine.ts';
import { withProgress } from './progress.ts';
import { rootsOf } from './roots.ts';
import { TOOLS } from './tools/index.ts';

export interface Surroundings {
  readonly gateway: Gateway;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
}

export function createServer({ gateway, cwd, env }: Surroundings): McpServer {
  const server = new McpServer({ name: 'imagegate', version: manifest.version });
  for (const { name, description, input, alwaysLoad, openWorld = false, run } of TOOLS) {
    const annotations = { readOnlyHint: true, openWorldHint: openWorld };
    const _meta = alwaysLoad ? { 'anthropic/alwaysLoad': true } : undefined;
    server.registerTool(
      name,
      { description, inputSchema: input, annotations, _meta },
      async (args, request) => {
        const { signal, _meta: meta } = request;
        const toolUseId = meta?.['claudecode/toolUseId'];
        const imageNamed = async (text: string) => {
          if (isImageId(text)) return { id: text };
          const roots = await rootsOf(server.server, cwd, signal);
          return {
            path: await confine(text, roots[0] ?? cwd, [...roots, ...gateway.policy().policy.folders]),
          };
        };
        try {
          const content = await withProgress(request, (onProgress) =>
            run(args, {
              gateway,
              signal,
              onProgress,
              imageNamed,
              conversation: () => currentConversation(env),
              toolUseId: typeof toolUseId === 'string' ? toolUseId : undefined,
            }),
          );
          return { content };
        } catch (error) {
          return { isError: true, content: [{ type: 'text', text: messageOf(error) }] };
        }
      },
    );
  }
  return server;
}
