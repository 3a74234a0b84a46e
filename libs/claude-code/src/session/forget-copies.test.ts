import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { forgetSessionCopies } from './forget-copies.ts';

const [SECRET, ITS_VIEW, OTHER] = ['0123456789ab', 'aaaaaaaaaaaa', 'bbbbbbbbbbbb'];

test("removes an image's copies from every session, and leaves words where the mod sent one", () => {
  const config = mkdtempSync(join(tmpdir(), 'imagegate-forget-'));
  onTestFinished(() => rmSync(config, { recursive: true }));
  const inlined = (digits) =>
    JSON.stringify({ blocks: [{ data: 'UElYRUxT' }, { text: `[imagegate img_${digits}]` }] });
  const files = {
    'p/s.jsonl': `img_${SECRET}`,
    [`p/s/tool-results/img_${SECRET}.png`]: '',
    [`p/s/tool-results/view-${ITS_VIEW}.png`]: '',
    [`p/s/tool-results/view-${OTHER}.png`]: '',
    [`p/s/tool-results/mcp-${SECRET}.png`]: '',
    'p/s/imagegate/other.json': inlined(OTHER),
    'p-sub/fork/imagegate/secret.json': inlined(SECRET),
  };
  const at = (path) => join(config, 'projects', path);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content);
  }

  expect(forgetSessionCopies(config, [`img_${SECRET}`, `img_${ITS_VIEW}`])).toBe(3);
  expect(readdirSync(at('p/s/tool-results')).sort()).toEqual([`mcp-${SECRET}.png`, `view-${OTHER}.png`]);
  expect(JSON.parse(readFileSync(at('p-sub/fork/imagegate/secret.json'), 'utf8'))).toEqual({
    blocks: [{ type: 'text', text: expect.stringContaining('removed') }],
  });
  for (const path of ['p/s.jsonl', 'p/s/imagegate/other.json'])
    expect(readFileSync(at(path), 'utf8')).toBe(files[path]);
});
