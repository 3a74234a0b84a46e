import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Sandbox } from './sandbox.ts';
import type { ToolCall } from './script.ts';

const SERVER = fileURLToPath(new URL('./scripted-mcp-server.mjs', import.meta.url));

interface McpResult {
  readonly content: readonly object[];
  readonly structuredContent?: object;
  readonly isError?: boolean;
}

export interface ScriptedMcp {
  /** Make Claude Code start the server and allow its tools. */
  readonly args: readonly string[];
  call(tool: string): ToolCall;
}

export const mcpImage = (bytes: Uint8Array, mimeType = 'image/png') => ({
  type: 'image',
  mimeType,
  data: Buffer.from(bytes).toString('base64'),
});

/** An MCP server whose tools return the given results in turn, and then repeat the last. */
export function scriptedMcp(
  sandbox: Sandbox,
  tools: Readonly<Record<string, readonly McpResult[]>>,
  name = 'scripted',
): ScriptedMcp {
  const results = sandbox.write(join(sandbox.root, `${name}.results.json`), tools);
  const config = sandbox.write(join(sandbox.root, `${name}.mcp.json`), {
    mcpServers: { [name]: { command: process.execPath, args: [SERVER, results] } },
  });
  return {
    args: ['--mcp-config', config, '--allowedTools', `mcp__${name}`],
    call: (tool) => ({ name: `mcp__${name}__${tool}`, input: {} }),
  };
}
