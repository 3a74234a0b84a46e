import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { checkLayer } from './check-layer.ts';
import { DEFAULT_POLICY } from './defaults.ts';
import { policyJsonSchema } from './json-schema.ts';
import { parsePolicyText } from './policy-file.ts';
import { referenceFiles } from './reference.ts';

const read = (path) => readFileSync(new URL(`../../../../${path}`, import.meta.url), 'utf8');
const page = read('docs/policy.md');

test.each(Object.entries(referenceFiles(page)))('%s is current; if not, npm run reference', (path, text) => {
  expect(read(path)).toBe(text);
});

test.each([
  [true, DEFAULT_POLICY],
  [true, parsePolicyText(/```jsonc\n([^`]*)/.exec(page)[1])],
  [true, { textSize: 'exact', maxEdge: null, store: { directory: '~/x' } }],
  [false, { textSize: 5 }],
  [false, { budget: { image: 1 } }],
  [false, { rules: [{ delivery: 'read' }] }],
  [false, { version: 2 }],
])('an editor and the gate both say %s of file %#', (valid, layer) => {
  expect(z.fromJSONSchema(policyJsonSchema()).safeParse(layer).success).toBe(valid);
  expect(checkLayer(layer, '').problems.length === 0).toBe(valid);
});
