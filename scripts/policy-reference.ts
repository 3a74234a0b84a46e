// Writes policy.schema.json and the tables of docs/policy.md from the settings. A test fails when they are behind.
import { readFileSync, writeFileSync } from 'node:fs';
import { referenceFiles } from '../libs/gateway/src/policy/reference.ts';

for (const [path, text] of Object.entries(referenceFiles(readFileSync('docs/policy.md', 'utf8'))))
  writeFileSync(path, text);
