import * as z from 'zod/mini';
import { sentImages } from './image-slots.ts';
import { isCompaction, type Row } from './row.ts';

/** A rewind to a row further back than this is taken to empty the context. Rows with images are always kept. */
const REMEMBERED_ROWS = 600;

const stepSchema = z.object({
  uuid: z.string(),
  answered: z.optional(z.array(z.string())),
  images: z.optional(z.array(z.object({ toolUseId: z.optional(z.string()), bytes: z.number() }))),
});

export const branchSchema = z.object({
  /** The rows that the model's context is made of, oldest first. */
  steps: z.array(stepSchema),
  /** When something last left the context, in milliseconds. */
  resetAt: z.optional(z.number()),
});

export type Branch = z.infer<typeof branchSchema>;
type Step = z.infer<typeof stepSchema>;

function stepOf(row: Row, uuid: string): Step {
  const answered = row.message?.content.flatMap((block) => block.tool_use_id ?? []) ?? [];
  const images = sentImages(row).map(({ toolUseId, data }) => ({
    ...(toolUseId && { toolUseId }),
    bytes: Buffer.byteLength(data, 'base64'),
  }));
  return { uuid, ...(answered.length > 0 && { answered }), ...(images.length > 0 && { images }) };
}

/** Claude Code has cleared old results or stripped a rejected image, and doesn't say which. */
const removesSome = ({ subtype, isApiErrorMessage, message }: Row): boolean =>
  subtype === 'microcompact_boundary' ||
  (!!isApiErrorMessage && !!message?.content.some((block) => /image/i.test(block.text ?? '')));

function survivors(steps: Step[], row: Row, step: Step): Step[] {
  if (isCompaction(row))
    return steps.filter(({ uuid }) => row.compactMetadata?.preservedMessages.uuids.includes(uuid));
  if (row.parentUuid === undefined) return steps;
  const parent = steps.findLastIndex(({ uuid }) => uuid === row.parentUuid);
  // The result of a parallel call hangs from its own call, beside the others, and displaces nothing.
  return step.answered && parent >= 0 ? steps : steps.slice(0, parent + 1);
}

/** The branch once `row` is written. A row whose parent is not the latest one follows a rewind. */
export function extend(branch: Branch, row: Row): Branch {
  if (!row.uuid) return branch;
  const step = stepOf(row, row.uuid);
  const kept = survivors(branch.steps, row, step);
  const reset = kept.length < branch.steps.length || isCompaction(row) || removesSome(row);
  const steps = [...kept, step];
  return {
    steps: steps.filter(({ images }, index) => images || index >= steps.length - REMEMBERED_ROWS),
    resetAt: reset ? Date.parse(row.timestamp ?? '') || Date.now() : branch.resetAt,
  };
}
