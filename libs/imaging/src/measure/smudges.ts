import { atLetterShare, lettersIn } from '../letters.ts';
import { gapBetween } from './blobs.ts';
import type { Graded } from './found-text.ts';

/** No interface sets text smaller than this. */
export const LEAST_DISTINCT_SIZE = 8;

/** A smudge has no separate letters, and less than this share of the size of the text that was read. */
const SMUDGE_SHARE = 0.62;

/** This many, each within `reach` of its own sizes, are a patch. Any other within `edge` of the text's sizes is part of it. */
const PATCH = { count: 4, reach: 2.5, edge: 10 };

/** Leaves out an editor's minimap or a thumbnail: patches of smudges, where real text outweighs them. */
export function withoutSmudges(texts: readonly Graded[]): Graded[] {
  const read = texts.filter(({ certainty }) => certainty === 'read');
  const usual = atLetterShare(read, ({ size }) => size, 0.5) ?? 0;
  const isSmudge = ({ certainty, shaped, size }: Graded) =>
    certainty !== 'read' && !shaped && size < SMUDGE_SHARE * usual;
  const smudges = texts.filter(isSmudge);
  const near = (some: readonly Graded[], { box }: Graded, reach: number) =>
    some.filter((other) => gapBetween(other.box, box) <= reach).length;
  const patches = smudges.filter((smudge) => near(smudges, smudge, PATCH.reach * smudge.size) >= PATCH.count);
  const isInPatch = (smudge: Graded) => near(patches, smudge, PATCH.edge * usual) > 0;
  const outweighed = lettersIn(smudges) < lettersIn(read);
  return texts.filter(
    (text) => text.size >= LEAST_DISTINCT_SIZE && !(outweighed && isSmudge(text) && isInPatch(text)),
  );
}
