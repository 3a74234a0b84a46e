import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkLayer } from './check-layer.ts';
import { parsePolicyText } from './policy-file.ts';
import { withoutSetting, withSetting } from './policy-text.ts';

const valuesIn = (text) => checkLayer(parsePolicyText(text), '').values;

test('a removal keeps the comments around it', () => {
  const text = '{\n  "mode": "direct", // why\n  // and why not\n  "trim": false\n}\n';
  expect(withoutSetting(text, 'trim')).toBe('{\n  "mode": "direct" // why\n  // and why not\n}\n');
  expect(withoutSetting(text, 'mode')).toBe('{\n  // why\n  // and why not\n  "trim": false\n}\n');
});

test('a new setting follows the tabs and line ends of the file', () => {
  expect(withSetting('{\r\n\t"mode": "off"\r\n}', 'trim', false)).toBe(
    '{\r\n\t"mode": "off",\r\n\t"trim": false\r\n}',
  );
});

test('any edit of any layout changes that setting alone, and keeps every comment', () => {
  const entries = [
    '"mode": "off"',
    '"trim": false',
    '"mode": "proxy"',
    '"budget.images": 5',
    '"budget": {"images": 7, "megabytes": 2,}',
  ];
  const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' // note, \n', ' /* note */ ');
  const file = fc
    .tuple(fc.array(fc.tuple(gap, fc.constantFrom(...entries), gap), { maxLength: 4 }), fc.boolean(), gap)
    .filter(([items]) => items.filter(([, entry]) => entry.startsWith('"budget":')).length < 2)
    .map(
      ([items, comma, end]) =>
        `{${items.map((item) => item.join('')).join(',')}${comma && items.length ? ',' : ''}${end}}`,
    );
  const edits = [
    ['mode', 'direct'],
    ['mode'],
    ['trim'],
    ['budget.images', 9],
    ['budget.images'],
    ['budget.megabytes'],
  ];
  fc.assert(
    fc.property(fc.oneof(file, gap), fc.constantFrom(...edits), (text, [key, value]) => {
      const after = value ? withSetting(text, key, value) : withoutSetting(text, key);
      expect(valuesIn(after)).toEqual({ ...valuesIn(text), [key]: value });
      expect(after.split('note').length).toBe(text.split('note').length);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
