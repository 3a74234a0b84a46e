import { announceServer, createGateway } from '@imagegate/gateway';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { createServer } from './server.ts';

const cwd = process.env['CLAUDE_PROJECT_DIR'] ?? process.cwd();

announceServer({ cwd });
await createServer({ gateway: createGateway({ cwd }), cwd, env: process.env }).connect(
  new StdioServerTransport(),
);

// The client has gone, and nobody is left to tell.
process.stdout.on('error', () => process.exit(0));
