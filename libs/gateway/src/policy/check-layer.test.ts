import { expect, test } from 'vitest';
import { checkLayer, problemText } from './check-layer.ts';

const said = (layer, options) => checkLayer(layer, 'file', options).problems.map(problemText);

test('one mistake leaves the other settings on', () => {
  const { values, problems } = checkLayer({ mode: 'direct', maxEdge: 12, budget: { images: 3 } }, 'file');
  expect(values).toEqual({ mode: 'direct', 'budget.images': 3 });
  expect(problems.map(({ key }) => key)).toEqual(['maxEdge']);
});

test.each([
  [{ textsize: 8 }, 'did you mean "textSize"?'],
  [{ budget: { imgaes: 3 } }, 'did you mean "budget.images"?'],
  [{ zzzzzzzz: 1 }, 'there are mode, textSize'],
  [{ rules: [{}, { pth: 'a' }] }, '"rules[1].pth" is not a setting; did you mean "path"?'],
  [{ mode: 'DIRECT' }, 'must be one of auto, direct, proxy, off, not "DIRECT"'],
  [{ store: { directory: 'here' } }, 'must be an absolute folder'],
  [{ version: '1' }, 'must be the number 1, not "1"'],
  [{ version: 2 }, 'needs a later imagegate'],
  [{ rules: [{ tool: '*?'.repeat(600) }] }, '"rules[0].tool" has more than the limit of 1000 characters'],
  [
    { rules: [{}, { path: '{a,b}'.repeat(100) }] },
    '"rules[1].path" has more than the limit of 64 alternatives',
  ],
  [{ rules: [{ path: '**/*/'.repeat(20) }] }, 'more than the limit of 3 "/**/"'],
  [{ rules: [{ path: '**\\*\\'.repeat(20) }] }, 'limit of 3 "/**/"'],
  [{ rules: Array(2000).fill({ path: '**/*/'.repeat(4) }) }, '"/**/" in all'],
  [{ rules: Array(9000).fill({ path: '*.{a,b,c}' }) }, 'characters of patterns in all'],
  [[], 'must hold one JSON object'],
  [JSON.parse('{"__proto__": {"mode": "off"}}'), 'is not a setting'],
])('%j is reported by its cause', (layer, message) => {
  expect(said(layer)).toEqual([expect.stringContaining(message)]);
});

test('a project file names no command, model or folder', () => {
  const layer = {
    trim: false,
    describer: { command: 'x', model: 'y' },
    'store.directory': '/tmp',
    folders: ['/'],
  };
  expect(checkLayer(layer, 'file', { project: true }).values).toEqual({ trim: false });
  expect(said(layer, { project: true })).toHaveLength(4);
  expect(said(layer)).toEqual([]);
});

test('a flood of mistakes is a few short lines', () => {
  const keys = Object.fromEntries(Array.from({ length: 20_000 }, (_, index) => [`k${index}`, 1]));
  for (const layer of [keys, { rules: [keys] }]) {
    expect(said(layer)).toHaveLength(9);
    expect(said(layer).at(-1)).toBe('file: has more mistakes than these (19992)');
  }
  expect(said({ ['k'.repeat(100_000)]: 1 })[0].length).toBeLessThan(400);
});
