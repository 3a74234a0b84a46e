// Transcripts for tests, in the shapes that Claude Code 2.1 writes.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

const base64Of = (image: Uint8Array | number): string =>
  (typeof image === 'number' ? Buffer.alloc(image, 7) : Buffer.from(image)).toString('base64');

/** A number stands for that many bytes. */
export const imageBlock = (image: Uint8Array | number, mediaType = 'image/png') => ({
  type: 'image',
  source: { type: 'base64', media_type: mediaType, data: base64Of(image) },
});

export const readResult = (image: Uint8Array | number, type = 'image/png') => ({
  type: 'image',
  file: { base64: base64Of(image), type },
});

export const prompt = (content: string | object[], fields: object = {}) => ({
  type: 'user',
  message: { role: 'user', content },
  ...fields,
});

export const reply = (id: string, usage: object = {}, content: object[] = []) => ({
  type: 'assistant',
  message: { id, model: 'claude-opus-4-7', content, usage },
});

export const result = (call: string, image: Uint8Array | number, mediaType?: string) =>
  prompt([{ tool_use_id: call, type: 'tool_result', content: [imageBlock(image, mediaType)] }], {
    toolUseResult: readResult(image, mediaType),
  });

export const attachment = (fields: object) => ({ type: 'attachment', attachment: fields });

export const compaction = (fields: object = {}) => ({
  type: 'system',
  subtype: 'compact_boundary',
  parentUuid: null,
  ...fields,
});

/** Row `n` is named `row-n`, is written at second `n`, and follows row `n - 1` unless it says otherwise. */
export const chained = (rows: readonly object[]): object[] =>
  rows.map((row, index) => ({
    parentUuid: index === 0 ? null : `row-${index - 1}`,
    uuid: `row-${index}`,
    timestamp: new Date(index * 1000).toISOString(),
    ...row,
  }));

export const jsonLines = (rows: readonly object[]): string =>
  rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** A file in a folder of its own, which goes when the test ends. */
export function saved(content: string | Uint8Array | readonly object[], name = 'session.jsonl'): string {
  const folder = mkdtempSync(join(tmpdir(), 'imagegate-transcript-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, name);
  writeFileSync(
    path,
    typeof content === 'string' || content instanceof Uint8Array ? content : jsonLines(chained(content)),
  );
  return path;
}
