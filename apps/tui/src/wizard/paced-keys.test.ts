import { PassThrough } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { pacedKeys } from './paced-keys.ts';

test('keys that arrive together are handed on one at a time', async () => {
  const terminal = Object.assign(new PassThrough(), { setRawMode: () => terminal });
  const keys = pacedKeys(terminal).setEncoding('utf8');
  const seen = [];
  keys.on('readable', () => seen.push(keys.read())).setRawMode(true);
  terminal.write('\x1b[B\x1b\x1b[5~ /tmp/é.png\r');
  await vi.waitUntil(() => seen.at(-1) === '\r', 60_000);
  expect(seen).toEqual(['\x1b[B', '\x1b', '\x1b[5~', ' ', '/tmp/é.png', '\r']);
});
