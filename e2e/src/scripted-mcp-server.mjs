// A stdio MCP server. Its argument is a JSON file that maps each tool's name to the results it returns in turn.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  CallToolResultSchema,
  ListToolsRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { readFileSync } from 'node:fs';
import * as z from 'zod';

const tools = z
  .record(z.string(), z.array(CallToolResultSchema))
  .parse(JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8')));

const server = new Server({ name: 'scripted', version: '1.0.0' }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({
  tools: Object.keys(tools).map((name) => ({ name, description: name, inputSchema: { type: 'object' } })),
}));
server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
  const results = tools[params.name] ?? [];
  return (results.length > 1 ? results.shift() : results[0]) ?? { content: [] };
});
await server.connect(new StdioServerTransport());
