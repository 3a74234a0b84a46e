// Writes the reference in docs/mcp.md from the tools' definitions. A test fails when it is behind.
import { readFileSync, writeFileSync } from 'node:fs';
import { withReference } from '../apps/mcp/src/reference.ts';

writeFileSync('docs/mcp.md', withReference(readFileSync('docs/mcp.md', 'utf8')));
