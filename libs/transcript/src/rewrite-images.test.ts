import { appendFileSync, chmodSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { attachment, imageBlock, jsonLines, prompt, readResult, reply, result, saved } from './fixtures.ts';
import { rewriteImages } from './rewrite.ts';

const DATA = imageBlock(30).source.data;

const EVERY_PLACE = [
  prompt([imageBlock(30)]),
  result('call', 30),
  attachment({ type: 'file', content: readResult(30) }),
  { type: 'api-request-blob', message: { content: [imageBlock(30)] } },
  { type: 'user', toolUseResult: { stdout: `data:image/png;base64,${DATA}`, isImage: true } },
  {
    type: 'user',
    toolUseResult: { cells: [{ outputs: [{ image: { image_data: DATA, media_type: 'image/png' } }] }] },
  },
];

/** A transcript that nothing has written to for a while. */
function atRest(content) {
  const path = saved(content);
  utimesSync(path, 0, 0);
  return path;
}

test('replaces every copy of an image', async () => {
  const path = atRest(EVERY_PLACE);
  const before = readFileSync(path, 'utf8');
  await rewriteImages(path, () => ({ data: 'QUJD', mediaType: 'image/jpeg' }));
  expect(readFileSync(path, 'utf8')).toBe(
    before.replaceAll(DATA, 'QUJD').replaceAll('image/png', 'image/jpeg'),
  );
});

test('leaves a note in place of every copy', async () => {
  const path = atRest(EVERY_PLACE);
  await rewriteImages(path, () => ({ note: 'Gone.' }));
  const after = readFileSync(path, 'utf8');
  expect(after).not.toContain(DATA);
  expect(after.match(/Gone\./g)).toHaveLength(7);
});

test('keeps the bytes of other lines, the line endings, the mode and a backup', async () => {
  const others = Buffer.concat([
    Buffer.from('{ "type": "user",\t"n": 1.0, "s": "\\u00e9" }\r\n\n'),
    Buffer.from(jsonLines([reply('m', {}, [{ type: 'tool_use', input: imageBlock(30) }])])),
    Buffer.from([0xff, 0x0a]),
    Buffer.from('{"half":'),
  ]);
  const fileWith = (block) =>
    Buffer.concat([Buffer.from(`\ufeff${JSON.stringify(prompt([block]))}\r\n`), others]);
  const path = atRest(fileWith(imageBlock(30)));
  chmodSync(path, 0o640);
  const { mode } = statSync(path);
  const backup = await rewriteImages(path, () => ({ note: 'Gone.' }));
  expect(readFileSync(path)).toEqual(fileWith({ type: 'text', text: 'Gone.' }));
  expect(readFileSync(backup)).toEqual(fileWith(imageBlock(30)));
  expect(statSync(path).mode).toBe(mode);
  expect(readdirSync(dirname(path))).toHaveLength(2);
});

test('refuses a transcript that grows meanwhile, and leaves nothing behind', async () => {
  const path = atRest([result('call', 30)]);
  const growing = () => (appendFileSync(path, '{}\n'), { note: 'Gone.' });
  await expect(rewriteImages(path, growing)).rejects.toMatchObject({ code: 'transcript-in-use' });
  expect(readFileSync(path, 'utf8')).toContain(DATA);
  expect(readdirSync(dirname(path))).toEqual(['session.jsonl']);
});

test('refuses a transcript that a process holds', async () => {
  const path = saved(jsonLines([result('call', 30)]));
  utimesSync(path, 0, 0);
  await expect(
    rewriteImages(
      path,
      () => ({ note: 'Gone.' }),
      () => 77,
    ),
  ).rejects.toThrow('process 77');
});
