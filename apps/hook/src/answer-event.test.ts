import { card, screenshot, sharp } from '@imagegate/gateway/fixtures';
import { mayHoldImage } from '@imagegate/claude-code/marks';
import { WORDS, workbench } from '@imagegate/claude-code/testing';
import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answerEvent } from './answer-event.ts';

const bytes = await screenshot({ width: 1600, height: 1000 });
const base64 = bytes.toString('base64');

async function answer({ gateway, root }, fields) {
  const event = {
    hook_event_name: 'PostToolUse',
    tool_name: 'Read',
    transcript_path: join(root, 's.jsonl'),
    ...fields,
  };
  expect(mayHoldImage(JSON.stringify(event))).toBe(true);
  return (await answerEvent(gateway, event, new AbortController().signal))?.hookSpecificOutput;
}

const readOf = (path, file = {}) => ({
  tool_input: { file_path: path },
  tool_response: { type: 'image', file: { base64, type: 'image/png', originalSize: bytes.length, ...file } },
});

test("a Read is answered from the file, and the host's own factor is overruled", async () => {
  const bench = workbench();
  const cut = {
    base64: (await sharp(bytes).resize(240).toBuffer()).toString('base64'),
    dimensions: { originalWidth: 1600, displayWidth: 240 },
  };
  const output = await answer(bench, readOf(bench.write('a.png', bytes), cut));
  expect(output.updatedToolOutput.type).toBe('image');
  expect(output.additionalContext).toMatch(/original 1600x1000[^]*Ignore the "displayed at/);
});

test('a file that changed after the Read is not opened again', async () => {
  const bench = workbench();
  expect((await answer(bench, readOf(bench.write('a.png', await card())))).additionalContext).toContain(
    'original 1600x1000',
  );
});

test.each([
  ['Read', (path) => readOf(path)],
  [
    'Read',
    (path) => ({
      tool_input: { file_path: path },
      tool_response: { type: 'parts', file: {}, pages: [{ base64 }] },
    }),
  ],
  [
    'Read',
    (path) => ({
      tool_input: { file_path: path },
      tool_response: {
        type: 'notebook',
        file: { cells: [{ outputs: [{ image: { image_data: base64 } }] }] },
      },
    }),
  ],
  ['Bash', () => ({ tool_response: { stdout: `data:image/png;base64,${base64}`, isImage: true } })],
  [
    'mcp__a__b',
    () => ({
      tool_response: [{ type: 'image', source: { type: 'base64', media_type: 'image/png', data: base64 } }],
    }),
  ],
  ['mcp__a__b', () => ({ tool_response: JSON.stringify({ shot: base64 }) })],
])('in proxy mode, result %# (%s) keeps no image data', async (tool_name, fieldsFor) => {
  const bench = workbench({ mode: 'proxy' });
  const output = JSON.stringify(
    (await answer(bench, { tool_name, ...fieldsFor(bench.write('a.png', bytes)) })).updatedToolOutput,
  );
  expect(output).toContain(WORDS);
  expect(output.length).toBeLessThan(2000);
});

test('a HEIC under another name leads to a converted copy, but a denial leads nowhere', async () => {
  const bench = workbench();
  const failure = {
    hook_event_name: 'PostToolUseFailure',
    tool_input: { file_path: bench.write('a.jpg', await card('heic')) },
  };
  const { additionalContext } = await answer(bench, {
    ...failure,
    error: 'File has an image extension but its content is not a valid PNG',
  });
  expect(readFileSync(JSON.parse(/copy: (".*")/.exec(additionalContext)[1])).toString('latin1', 1, 4)).toBe(
    'PNG',
  );
  expect(
    await answer(bench, { ...failure, error: 'Permission to read this file has been denied.' }),
  ).toBeUndefined();
});

test('a call without an image is told apart before anything loads', () => {
  expect(
    mayHoldImage(
      JSON.stringify({ tool_name: 'Bash', tool_response: { stdout: 'image.png\n', isImage: false } }),
    ),
  ).toBe(false);
});

test('a JPEG that the host filled in is shown whole once it is, and until then is called cut short', async () => {
  const jpeg = await sharp(bytes).jpeg().toBuffer();
  const half = jpeg.subarray(0, jpeg.length >> 1);
  const copy = await sharp(half, { failOn: 'none' }).resize(800).jpeg().toBuffer();
  const bench = workbench({ deltas: false });
  const noteOn = async (content) => {
    const path = bench.write('a.jpg', content);
    utimesSync(path, 0, 0);
    const read = readOf(path, { base64: copy.toString('base64'), originalSize: half.length });
    return (await answer(bench, read)).additionalContext;
  };
  expect(await noteOn(half)).toMatch(/cut short[^]*what Claude Code made of it/);
  expect(await noteOn(jpeg)).toContain('1600x1000');
});
