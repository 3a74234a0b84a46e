import type { PictureLayout, SizeLimits } from '@imagegate/imaging/light';
import { changePictureOf, sideBySide, type ChangePicture } from './change-layout.ts';
import type { FoundDifference } from './find-difference.ts';

/** As much as two ordinary views, and a glance for images in which no change was found. */
const TOKENS = { most: 2000, unchanged: 500, overview: 260 };

/** From this width up, an image is taken for a Retina screen, whose text is readable at half its size. */
const RETINA_WIDTH = 2000;

/** Excerpts may shrink by these steps to fit. Past the last, the two images whole show more. */
const SHRINKING = [1, 1.4];

/** The one picture of a comparison: its changes before and after, or failing that both images whole. */
export function comparisonPicture(
  difference: FoundDifference,
  { edge, tokens }: SizeLimits,
): { layout: PictureLayout; excerpted?: ChangePicture } {
  const { changes, after, scale } = difference;
  if (changes.length === 0) return { layout: sideBySide(difference, { edge, tokens: TOKENS.unchanged }) };
  const limits = { edge, tokens: Math.min(tokens, TOKENS.most) };
  const readable = Math.max(scale, after.width >= RETINA_WIDTH ? 2 : 1);
  const excerpts = difference.excerptsAt(readable);
  for (const step of SHRINKING) {
    const options = { coarsest: readable * step, overviewTokens: TOKENS.overview, limits };
    const excerpted = changePictureOf(difference, excerpts, options);
    if (excerpted) return { layout: excerpted.layout, excerpted };
  }
  return { layout: sideBySide(difference, limits) };
}
