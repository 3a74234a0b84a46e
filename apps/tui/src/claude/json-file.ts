import { messageOf } from '@imagegate/gateway';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { lstatSync, readFileSync, statSync } from 'node:fs';
import type * as z from 'zod/mini';
import { shortPath } from '../terminal/format.ts';

/** Claude Code's state file grows to megabytes; nothing it writes comes near this. */
const MAX_BYTES = 100_000_000;

/** The text with its BOM, or nothing when there is no such file. */
export function readText(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats && lstatSync(path, { throwIfNoEntry: false })) throw new Error('is a link to a missing file');
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error('is not a file');
  if (stats.size > MAX_BYTES) throw new Error(`is larger than the limit of ${MAX_BYTES / 1e6} MB`);
  const bytes = readFileSync(path);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error('is not saved as UTF-8');
  }
}

/** Strict JSON, as Claude Code reads it. The value is the file's own, with every key and in its order. */
export function parseJson<Value>(text: string | undefined, schema: z.ZodMiniType<Value>): Value {
  const json = text?.trim() ? text.replace(/^\ufeff/, '') : '{}';
  const errors: ParseError[] = [];
  parse(json, errors, { disallowComments: true });
  const [error] = errors;
  if (error) {
    const line = json.slice(0, error.offset).split(/\r\n?|\n/).length;
    const comma = /,\s*$/.test(json.slice(0, error.offset)) && /[}\]]/.test(json.charAt(error.offset));
    const token = json.slice(error.offset, error.offset + Math.min(error.length, 20));
    const found = token && ` at ${JSON.stringify(token)}`;
    const cause = comma
      ? 'a trailing comma'
      : /^\/[/*]/.test(token)
        ? 'a comment'
        : `${printParseErrorCode(error.error)}${found}`;
    throw new Error(`is not valid JSON (${cause} on line ${line})`);
  }
  const value: unknown = JSON.parse(json);
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  if (issue)
    throw new Error(
      issue.path.length ? `has the wrong kind of value at ${issue.path.join('.')}` : 'is not a JSON object',
    );
  return value as Value;
}

/** A missing or blank file is an empty object. A refusal names the file and the cause. */
export function readJson<Value>(path: string, schema: z.ZodMiniType<Value>): { text?: string; value: Value } {
  try {
    const text = readText(path);
    return { text, value: parseJson(text, schema) };
  } catch (cause) {
    throw new Error(`${shortPath(path)} ${messageOf(cause)}`, { cause });
  }
}
