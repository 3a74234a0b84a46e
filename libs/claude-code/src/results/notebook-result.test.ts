import { card, drawing } from '@imagegate/gateway/fixtures';
import { expect, test } from 'vitest';
import { workbench } from '../testing.ts';
import { gateToolResult } from './gate-tool-result.ts';

const png = (await drawing(30, 20, '<circle r="15" fill="red"/>').flatten().png().toBuffer()).toString(
  'base64',
);
const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"><circle r="15" fill="red"/></svg>';

const figure = (data = { 'image/png': `${png}\n` }) => ({
  output_type: 'display_data',
  data: { 'text/plain': ['<Figure>'], ...data },
});
const printed = (text) => ({ output_type: 'stream', text: [text] });
const LEFT_OUT = { output_type: 'stream', text: 'Outputs are too large to include. Use Bash with: …' };

/** Each cell as the file has it, and the outputs that Claude Code gave for it. */
async function readNotebook(cells, { policy = {}, input = {}, source = 'plot()' } = {}) {
  const { gateway, write } = workbench(policy);
  const saved = cells.map(([fields]) => ({ source: ['plot', '()'], ...fields }));
  const file_path = write('a.ipynb', `\ufeff${JSON.stringify({ cells: saved })}`);
  const response = { type: 'notebook', file: { cells: cells.map(([, outputs]) => ({ source, outputs })) } };
  const gated = await gateToolResult(
    gateway,
    { tool: 'Read', input: { file_path, ...input }, response, frontend: 'mod' },
    {},
  );
  const outputs = gated.response?.file.cells.map((cell) => cell.outputs);
  return { ...gated, outputs, shown: outputs?.map((some) => some.filter(({ image }) => image).length) };
}

test('a plot comes back with the text around it, in order', async () => {
  const error = {
    output_type: 'error',
    ename: 'KeyError',
    evalue: 'x',
    traceback: ['\x1b[31mline 3\x1b[0m'],
  };
  const { outputs } = await readNotebook([[{ outputs: [printed('R2 0.93'), figure(), error] }, [LEFT_OUT]]]);
  expect(outputs).toMatchObject([
    [{ text: 'R2 0.93' }, { image: { media_type: 'image/png' } }, { text: 'KeyError: x\nline 3' }],
  ]);
});

test('text that is too long by itself stays out, and the plot still comes', async () => {
  const { outputs } = await readNotebook([
    [{ outputs: [printed('epoch\n'.repeat(2000)), figure()] }, [LEFT_OUT]],
  ]);
  expect(outputs).toMatchObject([[LEFT_OUT, { image: {} }]]);
});

test('SVG plots and images pasted into Markdown come too', async () => {
  const { shown } = await readNotebook([
    [{ outputs: [figure({ 'image/svg+xml': [SVG], 'application/json': { a: 1 } })] }, [{ text: '<Figure>' }]],
    [{ attachments: { 'a.jpg': { 'image/jpeg': (await card('jpeg')).toString('base64') } } }, undefined],
  ]);
  expect(shown).toEqual([1, 1]);
});

test('twenty plots come at a time, and the note leads to the rest', async () => {
  const cells = Array(22).fill([{ outputs: [figure()] }, [LEFT_OUT]]);
  const [first, rest] = [await readNotebook(cells), await readNotebook(cells, { input: { offset: 21 } })];
  expect(first.shown).toEqual([...Array(20).fill(1), 0, 0]);
  expect(first.context).toMatch(/1-20 of its 22 .* offset/);
  expect(rest.shown).toEqual([...Array(20).fill(0), 1, 1]);
});

test.each([
  ['the file now holds other cells', { source: 'other()' }],
  ['the gate is off', { policy: { mode: 'off' } }],
])('nothing is added where %s', async (_, options) => {
  expect((await readNotebook([[{ outputs: [figure()] }, [LEFT_OUT]]], options)).response).toBeUndefined();
});
