import fc from 'fast-check';
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { saved } from './fixtures.ts';
import { linesFromEnd, withFile } from './lines.ts';
import { streamLines } from './stream-lines.ts';

test('both readers give back the lines, wherever they fall among the chunks', async () => {
  const path = saved('');
  const length = fc.oneof(fc.nat(3), fc.integer({ min: 2 ** 18 - 2, max: 2 ** 18 + 1 }), fc.nat(1_500_000));
  const property = fc.asyncProperty(
    fc.array(length, { maxLength: 5 }),
    fc.constantFrom('', 'tail'),
    async (lengths, tail) => {
      const lines = [...lengths.map((count, index) => `${String(index).repeat(count)}\n`), tail].filter(
        Boolean,
      );
      writeFileSync(path, lines.join(''));
      const forwards = [];
      for await (const line of streamLines(path)) forwards.push(String(line));
      const backwards = withFile(path, (file) =>
        [...linesFromEnd(file, Infinity)].map(String).filter(Boolean),
      );
      expect([forwards, backwards.reverse()].map((read) => read.join('|') === lines.join('|'))).toEqual([
        true,
        true,
      ]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a line that starts before the limit is left out', () => {
  const lines = withFile(saved('first\nsecond\nthird\n'), (file) => [...linesFromEnd(file, 9)].map(String));
  expect(lines).toEqual(['third\n']);
});
