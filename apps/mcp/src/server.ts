import { currentConversation } from '@imagegate/claude-code';
import { messageOf, type Gateway } from '@imagegate/gateway';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import manifest from '../../../package.json' with { type: 'json' };
import { confine } from './confine.ts';
import { withProgress } from './progress.ts';
import { rootsOf } from './roots.ts';
import type { Tool } from './tool.ts';
import { ask } from './tools/ask.ts';
import { compare } from './tools/compare.ts';
import { view } from './tools/view.ts';
import { zoom } from './tools/zoom.ts';

export interface Surroundings {
  readonly gateway: Gateway;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
}

const TOOLS: readonly Tool[] = [zoom, ask, view, compare];

export function createServer({ gateway, cwd, env }: Surroundings): McpServer {
  const server = new McpServer({ name: 'imagegate', version: manifest.version });
  for (const { name, description, input, openWorld = false, run } of TOOLS) {
    const annotations = { readOnlyHint: true, openWorldHint: openWorld };
    server.registerTool(name, { description, inputSchema: input, annotations }, async (args, request) => {
      const { signal, _meta: meta } = request;
      const toolUseId = meta?.['claudecode/toolUseId'];
      const allowed = async (path: string) => {
        const roots = await rootsOf(server.server, cwd, signal);
        return confine(path, roots[0] ?? cwd, [...roots, ...gateway.policy().policy.folders]);
      };
      try {
        const content = await withProgress(request, () =>
          run(args, {
            gateway,
            signal,
            allowed,
            conversation: () => currentConversation(env),
            toolUseId: typeof toolUseId === 'string' ? toolUseId : undefined,
          }),
        );
        return { content };
      } catch (error) {
        return { isError: true, content: [{ type: 'text', text: messageOf(error) }] };
      }
    });
  }
  return server;
}
