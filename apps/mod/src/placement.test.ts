import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { matchSent, printOf, slotsIn } from '../plugin/hooks/placement.ts';
import { lighten } from '../plugin/hooks/request-body.ts';
import { rewrite } from '../plugin/hooks/rewrite.ts';
import { parseHostNote } from '../plugin/hooks/wording.ts';

const image = (data, rest = {}) => ({ type: 'image', source: { data }, ...rest });
const text = (words) => ({ type: 'text', text: words });
const user = (...content) => ({ role: 'user', content });
const ANSWER = { role: 'assistant', content: 'Seen.' };

/** The name of the record that each image of `messages` gets. */
function matched(messages, sent) {
  const slots = slotsIn(messages);
  const pairs = matchSent(slots, sent);
  return slots.map((slot) => pairs.get(slot)?.name);
}

describe('an image that was sent', () => {
  const history = [user(image('AAAA')), ANSWER, user(image('AAAA'), image('AAAA')), ANSWER];
  const [, second, third] = slotsIn(history);
  const sent = [
    { ...second, name: 'second' },
    { ...third, name: 'third' },
  ];

  test('is told from other sendings of the same picture, before and after', () => {
    expect(matched([...history, user(image('AAAA')), ANSWER], sent)).toEqual([
      undefined,
      'second',
      'third',
      undefined,
    ]);
  });

  test('is found again when a compaction has moved it', () => {
    expect(matched([user(text('Summary.'), image('AAAA')), ANSWER], sent)).toEqual(['third']);
  });

  test("is not taken for a tool's image or a new one with the same bytes", () => {
    const result = { type: 'tool_result', tool_use_id: 'call', content: [image('AAAA')] };
    expect(matched([user(result), ANSWER, ANSWER, user(image('AAAA'))], sent)).toEqual([
      undefined,
      undefined,
    ]);
  });
});

test('a print tells apart images of one length that differ only in their last bytes', () => {
  const start = 'A'.repeat(500_000);
  expect(printOf(`${start}BAAA`)).not.toBe(printOf(`${start}CAAA`));
});

test('a rewrite keeps the cache mark and every other block, and corrects the note', () => {
  const note = parseHostNote(
    '[Image: source: /a, b.png, original 3000x2000, displayed at 2000x1333. Multiply coordinates by 1.50 to map to original image.]',
  );
  const mark = { cache_control: { type: 'ephemeral' } };
  const messages = [user(text('Look.'), image('AAAA', mark), text(`${note.text}\n`), image('BBBB'))];
  const blocks = [image('view'), text('Its note.')];
  expect(rewrite(messages, new Map([[slotsIn(messages)[0], { blocks, note }]]))).toEqual([
    user(
      text('Look.'),
      image('view'),
      { ...text('Its note.'), ...mark },
      text('[Image: source: /a, b.png]\n'),
      image('BBBB'),
    ),
  ]);
});

test("a request's data strings are lifted out and put back unchanged, whatever they hold", () => {
  const awkward = fc.string({ unit: fc.constantFrom('"data":"', '"', '\\', '\n', '$&', 'A') });
  const property = fc.property(fc.array(fc.record({ data: awkward, text: awkward })), (blocks) => {
    const body = JSON.stringify([...blocks, image('QUJD')]);
    const { json, dataOf, restore } = lighten(body);
    expect(json).not.toContain('QUJD');
    expect(dataOf(JSON.parse(json).at(-1).source.data)).toBe('QUJD');
    expect(restore(JSON.stringify(JSON.parse(json)))).toBe(body);
  });
  fc.assert(property, { seed: 1 });
});
