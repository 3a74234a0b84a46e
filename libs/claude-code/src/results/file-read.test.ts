import { card } from '@imagegate/gateway/fixtures';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workbench } from '../testing.ts';
import { gateFailedRead, gateFileRead, gateToolResult } from './gate-tool-result.ts';

const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"><circle r="15"/></svg>';
const AS_TEXT = { type: 'text', file: { content: '\ufffd' } };
const TOO_LARGE = 'File content (800KB) exceeds maximum allowed size (256KB).';
const png = await card();

async function readOf(gate, name, content, response?, policy = {}) {
  const { gateway, write, root, ledger } = workbench(policy);
  const call = { tool: 'Read', input: { file_path: write(name, content) }, response, frontend: 'hook' };
  return { ...(await gate(gateway, call, { transcriptPath: join(root, 's.jsonl') })), ledger };
}

test('an image that needs no change goes byte for byte, whatever its name', async () => {
  for (const [gate, name, response] of [
    [gateToolResult, 'a.png_large', AS_TEXT],
    [gateFileRead, 'favicon.ico'],
  ])
    expect((await readOf(gate, name, png, response)).response.file.base64).toBe(png.toString('base64'));
  const { context } = await readOf(gateFailedRead, 'a.apng', png, TOO_LARGE);
  expect(readFileSync(JSON.parse(/copy: (".*")/.exec(context)[1])).equals(png)).toBe(true);
});

test.each([
  ['an SVG', 'a.svg', SVG],
  ['text under the name of an image', 'a.jfif', '<html>404</html>'],
  ['text that starts as a GIF does', 'notes', 'GIF89a is the later version.'],
])('%s stays the text that Read gave', async (_, name, content) => {
  expect(await readOf(gateToolResult, name, content, AS_TEXT)).toMatchObject({ context: '' });
  expect((await readOf(gateToolResult, name, content, AS_TEXT)).response).toBeUndefined();
});

test("a long text keeps Read's own error, and a false image gets the reason", async () => {
  expect((await readOf(gateFileRead, 'big.svg', SVG)).response).toBeUndefined();
  expect((await readOf(gateFileRead, 'a.heic', '<html>404</html>')).response.file.content).toContain('HTML');
});

test('with the gate off, the text stays', async () => {
  expect((await readOf(gateToolResult, 'a.jfif', png, AS_TEXT, { mode: 'off' })).response).toBeUndefined();
});

test('no saving is claimed on an image that Claude Code would not have shown', async () => {
  const { ledger } = await readOf(gateToolResult, 'a.jfif', await card('jpeg'), AS_TEXT, { mode: 'proxy' });
  expect(ledger()).toMatchObject([{ hostTokens: 0 }]);
});

test.skipIf(process.platform === 'win32').each([
  ['as text', gateToolResult, AS_TEXT],
  ['and failed on', gateFailedRead, TOO_LARGE],
  ['for the mod', gateFileRead, undefined],
])('a link put in place of a file that Read opened %s is not followed', async (_, gate, response) => {
  const { gateway, write, cwd, root } = workbench();
  const [file_path, startedAt] = [join(cwd, 'a.jfif'), Date.now()];
  symlinkSync(write('secret/a.png', png), file_path);
  const call = { tool: 'Read', input: { file_path }, response, frontend: 'mod', startedAt };
  expect(await gate(gateway, call, { transcriptPath: join(root, 's.jsonl') })).toEqual({
    context: '',
    admissions: [],
  });
});
