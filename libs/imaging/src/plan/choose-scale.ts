import { longEdge, type Size } from '../geometry.ts';
import type { Measurements } from '../measure/measure.ts';
import { fittingScale, type ViewLimits } from '../tokens.ts';

export interface PlanOptions {
  /** The font size that small text is scaled down to. */
  readonly textSize: number;
  readonly maxEdge: number | null;
  readonly trim: boolean;
  readonly limits: ViewLimits;
}

/** Icons and lines carry meaning too, however large the text is. */
const LEAST_EDGE = 512;

/** A photograph keeps the first of these with no text in it, and at least the second with large text. */
const PHOTO_TOKENS = { bare: 950, captioned: 600 };

/** A drawing in which no text was found may hold some that wasn't recognised, so it keeps more. */
const DRAWING_TOKENS = 1568;

/** Past this ratio of its sides an image is a strip, such as a full page: it is sliced, never squeezed into one view. */
const STRIP_RATIO = 3;

/** What a strip with no recognised text keeps of its width. */
const STRIP_EDGE = 1000;

const shortEdge = ({ width, height }: Size): number => Math.min(width, height);

const isStrip = (size: Size): boolean => longEdge(size) > STRIP_RATIO * shortEdge(size);

/** The scale that the content asks for, before the policy's cap. */
function wantedScale(
  { textSize, photographic, ...image }: Measurements,
  content: Size,
  options: PlanOptions,
): number {
  const { limits } = options;
  const within = (tokens: number) =>
    fittingScale(content, { edge: limits.edge, tokens: Math.min(tokens, limits.tokens) });
  if (textSize !== undefined)
    return Math.max(options.textSize / textSize, photographic ? within(PHOTO_TOKENS.captioned) : 0);
  if (photographic) return within(PHOTO_TOKENS.bare);
  return isStrip(image) ? STRIP_EDGE / shortEdge(image) : within(DRAWING_TOKENS);
}

/** View pixels to one of the original's: never above 1. */
export function chooseScale(measurements: Measurements, content: Size, options: PlanOptions): number {
  const wanted = Math.max(wantedScale(measurements, content, options), LEAST_EDGE / longEdge(content));
  const capped = isStrip(measurements) && isStrip(content) ? shortEdge(content) : longEdge(content);
  return Math.min(1, wanted, (options.maxEdge ?? Infinity) / capped);
}
