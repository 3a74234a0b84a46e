import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import { isSubagentTranscript } from './agent-path.ts';
import { branchSchema, extend, type Branch } from './branch.ts';
import { isEnded, splitLines, withFile, type OpenFile } from './lines.ts';
import { parseRow } from './row.ts';

/** The most that one call reads. The transcript keeps three copies of an image, so this spans more than the default budget. */
const MAX_READ_BYTES = 48_000_000;

/** Rows end alike, so it takes a few of them to tell one file from another. */
const FINGERPRINT_BYTES = 4096;

const cursorSchema = z.object({
  offset: z.int().check(z.nonnegative()),
  fingerprint: z.string(),
  branch: branchSchema,
});

const previousSchema = z.object({ cursor: cursorSchema });

type Cursor = z.infer<typeof cursorSchema>;

export interface ContextState {
  /** Each image in the model's context, oldest first, with its decoded size. */
  readonly images: readonly { readonly toolUseId?: string; readonly bytes: number }[];
  /** The recent tool calls whose results are in context. */
  readonly answered: readonly string[];
  /** The time of the last compaction or rewind, in milliseconds. */
  readonly resetAt?: number;
  /** Whether the transcript could be read. */
  readonly found: boolean;
  readonly cursor?: Cursor;
}

const fingerprintAt = (file: OpenFile, offset: number): string =>
  createHash('sha256')
    .update(`${file.inode}:`)
    .update(file.read(Math.max(0, offset - FINGERPRINT_BYTES), offset))
    .digest('base64url');

function startOf(file: OpenFile, previous: unknown): { offset: number; branch: Branch } {
  const cursor = previousSchema.safeParse(previous).data?.cursor;
  const floor = Math.max(0, file.size - MAX_READ_BYTES);
  const inReach = cursor && cursor.offset >= floor && cursor.offset <= file.size;
  if (inReach && cursor.fingerprint === fingerprintAt(file, cursor.offset)) return cursor;
  return { offset: floor, branch: { steps: [] } };
}

function advance(file: OpenFile, previous: unknown, subagent: boolean): Cursor {
  let { offset, branch } = startOf(file, previous);
  for (const line of splitLines(file.read(offset, file.size))) {
    // Only the conversation's own rows have a uuid; the logged requests, which are half of the file, have none.
    const row = line.includes('"uuid"') ? parseRow(line) : undefined;
    if (!row && !isEnded(line)) break;
    if (row && (subagent || !row.isSidechain)) branch = extend(branch, row);
    offset += line.length;
  }
  return { offset, fingerprint: fingerprintAt(file, offset), branch };
}

/**
 * What is in the model's context. Given an earlier result, through JSON or not, it reads only what was written since.
 * An image that might not be in context is left out. Never throws.
 */
export function followContext(path: string, previous: unknown): ContextState {
  const cursor = withFile(path, (file) => advance(file, previous, isSubagentTranscript(path)));
  if (!cursor) return { images: [], answered: [], found: false };
  const { steps, resetAt } = cursor.branch;
  return {
    images: steps.flatMap((step) => step.images ?? []),
    answered: steps.flatMap((step) => step.answered ?? []),
    resetAt,
    found: true,
    cursor,
  };
}
