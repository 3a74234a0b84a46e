import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keepLayout } from './keep-layout.ts';

const object = fc
  .dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1, maxKeys: 4 })
  .map((value) => JSON.parse(JSON.stringify(value)));

const saved = fc
  .tuple(
    object,
    fc.constantFrom('', '  ', '    ', '\t'),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\ufeff'),
    fc.constantFrom('', '\n'),
  )
  .map(([value, indent, eol, bom, end]) => ({
    value,
    text: bom + (JSON.stringify(value, null, indent) + end).replaceAll('\n', eol),
  }));

test('any file can be made to hold any value', () => {
  fc.assert(
    fc.property(saved, object, ({ text }, target) => {
      expect(JSON.parse(keepLayout(text, target).replace('\ufeff', ''))).toEqual(target);
    }),
    { seed: 1 },
  );
});

test('removing what was added gives the same bytes', () => {
  fc.assert(
    fc.property(saved, object, ({ text, value }, added) => {
      expect(keepLayout(keepLayout(text, { ...value, 'a new key': added }), value)).toBe(text);
    }),
    { seed: 2 },
  );
});

test("a new entry is laid out like its neighbours, which don't move", () => {
  const text = '{\r\n\t"a" : 1.50,  "allow": ["x", "y"]\r\n}';
  expect(keepLayout(text, { a: 1.5, allow: ['x', 'y', 'z'] })).toBe(text.replace('"y"', '"y", "z"'));
  expect(keepLayout('{\r\n\t"a": 1\r\n}', { a: 1, b: [2] })).toBe(
    '{\r\n\t"a": 1,\r\n\t"b": [\r\n\t\t2\r\n\t]\r\n}',
  );
});

test('of a repeated key, the one that counts is changed', () => {
  expect(keepLayout('{"a": 1, "a": 2}', { a: 3 })).toBe('{"a": 1, "a": 3}');
});
