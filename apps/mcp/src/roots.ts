import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { homedir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { isInside } from './confine.ts';

/**
 * The folders that the client works in, asked for on every call since they can change. A client without roots gets the
 * folder that it started the server in, unless that holds the whole home folder, as it does for desktop applications.
 */
export async function rootsOf(
  server: McpServer['server'],
  cwd: string,
  signal: AbortSignal,
): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return isInside(homedir(), cwd) ? [] : [cwd];
  const { roots } = await server.listRoots(undefined, { signal });
  return roots.map(({ uri }) => fileURLToPath(uri));
}
