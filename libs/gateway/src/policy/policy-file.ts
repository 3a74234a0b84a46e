import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { readFileSync, statSync } from 'node:fs';
import { messageOf } from '../gateway-error.ts';
import { checkLayer, type CheckedLayer } from './check-layer.ts';

export type PolicyScope = 'user' | 'project';

/** Far more than any list of rules needs, and little enough to read on every image. */
const MAX_FILE_BYTES = 256 * 1024;

export interface PolicyFile extends CheckedLayer {
  /** Empty when the file is missing. */
  readonly text: string;
}

function readText(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return '';
  if (!stats.isFile()) throw new Error('is not a file');
  if (stats.size > MAX_FILE_BYTES) throw new Error(`is larger than the limit of ${MAX_FILE_BYTES / 1024} KB`);
  return new TextDecoder().decode(readFileSync(path));
}

/** Takes JSON with comments and trailing commas. */
export function parsePolicyText(text: string): unknown {
  const errors: ParseError[] = [];
  const layer: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return layer === undefined ? {} : layer;
  const line = text.slice(0, error.offset).split(/\r\n?|\n/).length;
  const found = JSON.stringify(text.slice(error.offset, error.offset + Math.min(error.length, 20)));
  const place = `${error.length > 0 ? `at ${found} ` : ''}on line ${line}`;
  throw new Error(`is not valid UTF-8 JSON (${printParseErrorCode(error.error)} ${place})`);
}

export function readPolicyFile(path: string, scope: PolicyScope): PolicyFile {
  try {
    const text = readText(path);
    return { text, ...checkLayer(parsePolicyText(text), path, { project: scope === 'project' }) };
  } catch (error) {
    return { text: '', values: {}, problems: [{ where: path, key: '', message: messageOf(error) }] };
  }
}
