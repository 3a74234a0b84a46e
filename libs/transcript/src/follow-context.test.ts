import fc from 'fast-check';
import { appendFileSync, truncateSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  attachment,
  chained,
  compaction,
  imageBlock,
  jsonLines,
  prompt,
  readResult,
  reply,
  result,
  saved,
} from './fixtures.ts';
import { followContext } from './index.ts';

const follow = (rows, name?) => followContext(saved(rows, name), undefined);
const sizes = ({ images }) => images.map((image) => image.bytes);
const under = (row, parent) => ({ ...row, parentUuid: `row-${parent}` });

const PARALLEL = [
  prompt('go'),
  reply('m'),
  reply('m'),
  under(result('b', 20), 2),
  under(result('a', 10), 1),
  reply('n'),
];

test('counts each image once, however it came in', () => {
  const context = follow([
    prompt([imageBlock(1)]),
    attachment({ type: 'file', content: readResult(2) }),
    result('call', 3),
    attachment({ type: 'queued_command', prompt: [imageBlock(4)] }),
    prompt([{ type: 'tool_result', tool_use_id: 'text', content: 'Only words' }]),
    { type: 'api-request-blob', uuid: undefined, message: { content: [imageBlock(3)] } },
  ]);
  expect(context).toMatchObject({ found: true, answered: ['call', 'text'], resetAt: undefined });
  expect(context.images).toEqual([{ bytes: 1 }, { bytes: 2 }, { toolUseId: 'call', bytes: 3 }, { bytes: 4 }]);
});

test('parallel calls branch the chain without leaving the context', () => {
  expect(follow(PARALLEL)).toMatchObject({ answered: ['b', 'a'], resetAt: undefined });
});

test('a compaction keeps only the rows that it preserves', () => {
  const compactMetadata = { preservedMessages: { uuids: ['row-1'] } };
  const rows = (fields) => [result('a', 1), result('b', 2), compaction(fields), result('c', 3)];
  expect(follow(rows({}))).toMatchObject({ answered: ['c'], resetAt: 2000 });
  expect(sizes(follow(rows({ compactMetadata })))).toEqual([2, 3]);
});

test.each([
  ['an earlier row', 'row-5', [20, 10]],
  ['the start', null, []],
  ['a row that is not known', 'elsewhere', []],
])('a rewind to %s drops what followed', (_, parentUuid, expected) => {
  const context = follow([
    ...PARALLEL,
    prompt([imageBlock(30)]),
    result('c', 40),
    prompt('again', { parentUuid }),
  ]);
  expect([sizes(context), context.resetAt]).toEqual([expected, 8000]);
});

test('an image that the API rejected puts every earlier one in doubt', () => {
  const rejection = {
    ...reply('e', {}, [{ type: 'text', text: 'An image was removed.' }]),
    isApiErrorMessage: true,
  };
  expect(follow([result('a', 1), rejection]).resetAt).toBe(1000);
});

test("a subagent's rows count only in its own transcript", () => {
  const rows = [{ ...result('a', 1), isSidechain: true }];
  expect([sizes(follow(rows)), sizes(follow(rows, 'agent-1.jsonl'))]).toEqual([[], [1]]);
});

test('following a file as it grows, cut at any byte, ends like reading it whole', () => {
  const rows = [
    result('x', 5),
    compaction(),
    ...PARALLEL.slice(2),
    prompt('何'),
    under(prompt([imageBlock(6)]), 5),
  ];
  const bytes = Buffer.from(jsonLines(chained(rows)));
  const path = saved(bytes);
  const whole = followContext(path, undefined);
  const property = fc.property(fc.array(fc.nat(bytes.length)), (cuts) => {
    let state;
    for (const cut of [...cuts.sort((a, b) => a - b), bytes.length]) {
      writeFileSync(path, bytes.subarray(0, cut));
      state = JSON.parse(JSON.stringify(followContext(path, state)));
    }
    expect(state).toEqual(whole);
  });
  expect(sizes(whole)).toEqual([20, 10, 6]);
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test.each([
  ['shrunk', [result('b', 2)]],
  ['been replaced by a longer one', [result('b', 2), prompt('long '.repeat(500))]],
])('starts again when the file has %s', (_, rows) => {
  const path = saved([result('a', 100)]);
  const before = followContext(path, undefined);
  writeFileSync(path, jsonLines(chained(rows)));
  expect(followContext(path, before).answered).toEqual(['b']);
});

test('reads only the end of a 100 MB transcript, and after that only what is new', () => {
  const [old, recent, latest] = chained([result('old', 1), result('recent', 2), result('latest', 3)]);
  const path = saved(jsonLines([old]));
  truncateSync(path, 100e6);
  appendFileSync(path, `\n${jsonLines([recent])}`);
  const first = followContext(path, undefined);
  expect(first.answered).toEqual(['recent']);

  appendFileSync(path, jsonLines([latest]));
  first.cursor.branch.steps[0].answered = ['remembered'];
  expect(followContext(path, first).answered).toEqual(['remembered', 'latest']);
});

test('the state stays small in a long conversation, and keeps its images', () => {
  const context = follow([result('a', 1), ...Array.from({ length: 3000 }, () => reply('m'))]);
  expect(sizes(context)).toEqual([1]);
  expect(JSON.stringify(context).length).toBeLessThan(30_000);
});

test('survives a missing file and any earlier state', () => {
  const path = saved([result('a', 1)]);
  expect(followContext(`${path}.missing`, undefined)).toEqual({ images: [], answered: [], found: false });
  for (const previous of [null, 'text', { cursor: { offset: -1 } }])
    expect(sizes(followContext(path, previous))).toEqual([1]);
});
