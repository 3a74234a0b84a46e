import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';

const sourceOf = (name) => readFileSync(createRequire(import.meta.url).resolve(name), 'utf8');

test("the plugin, which may import only its own files, has an exact copy of the library's marks", () => {
  expect(sourceOf('../../plugin/hooks/files/marks.ts')).toBe(sourceOf('@imagegate/claude-code/marks'));
});
