// For tests: the server and a client of it, joined in memory.
import { workbench } from '@imagegate/claude-code/testing';
import { sharp } from '@imagegate/gateway/fixtures';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import { CallToolResultSchema, ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { createServer } from '../server.ts';

async function sizeOf(base64: string): Promise<string> {
  const { width, height } = await sharp(Buffer.from(base64, 'base64')).metadata();
  return `${width}x${height}`;
}

/** Claude Code's configuration folder is the workbench's `root`. */
export async function connected(...settings: Parameters<typeof workbench>) {
  const bench = workbench(...settings);
  const env = Object.assign(bench.env, { CLAUDE_CONFIG_DIR: bench.root });
  const client = new Client({ name: 'test', version: '1' }, { capabilities: { roots: {} } });
  client.setRequestHandler(ListRootsRequestSchema, () => ({
    roots: [{ uri: pathToFileURL(bench.cwd).href }],
  }));
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createServer({ gateway: bench.gateway, cwd: bench.root, env }).connect(far);
  await client.connect(near);
  onTestFinished(() => client.close());

  async function call(name: string, args: Record<string, unknown>, options?: RequestOptions) {
    const result = await client.callTool({ name, arguments: args }, undefined, options);
    const { content, isError = false } = CallToolResultSchema.parse(result);
    const sizes = await Promise.all(
      content.flatMap((block) => (block.type === 'image' ? sizeOf(block.data) : [])),
    );
    return {
      isError,
      sizes,
      text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    };
  }
  return { ...bench, client, call };
}
