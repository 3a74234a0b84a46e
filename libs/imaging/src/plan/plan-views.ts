import { padded, scaled, wholeOf, type Layout, type Region } from '../geometry.ts';
import type { Measurements } from '../measure/measure.ts';
import { countTokens, fits, fitLayout, fittingScale, PATCH, type SizeLimits } from '../tokens.ts';
import { chooseScale, type PlanOptions } from './choose-scale.ts';
import { spansOf } from './cuts.ts';

export interface ViewPlan {
  /** What the slices cover between them: all of the image but its trimmed margins. */
  readonly content: Region;
  /** Row by row. One, unless the image is too large for a single view. */
  readonly slices: readonly Layout[];
  /** The font size of the small text, where there is text. */
  readonly textSize?: { readonly original: number; readonly view: number };
}

/** In pixels of the view: keeps content off the edge, so that it doesn't look clipped. */
const PADDING_PX = 6;

/** A change brings a note of about this many tokens, so a smaller saving is none. */
const NOTE_TOKENS = 70;

/** Trimming less than this share of the image saves less than it takes to say so. */
const LEAST_TRIM = 0.02;

/** Text may end up this share of its size, if that saves slicing. */
const SQUEEZE = 0.97;

/** In pixels of the view: where there is no gap to cut in, a line or a long word is whole in one of two slices. */
const OVERLAP_PX = { rows: 56, columns: 168 };

/** Grows `scale` until a side reaches the end of its last patch, which is paid for either way. */
function filled(source: Region, scale: number, limits: SizeLimits): Layout {
  const { width, height } = scaled(source, scale);
  const room = (length: number) => Math.min(limits.edge, Math.ceil(length / PATCH) * PATCH);
  return { ...scaled(source, Math.min(1, room(width) / source.width, room(height) / source.height)), source };
}

function slicesOf(content: Region, scale: number, { gaps }: Measurements, limits: SizeLimits): Layout[] {
  if (fittingScale(content, limits) >= SQUEEZE * scale) {
    const layout = filled(content, scale, limits);
    return [fits(layout, limits) ? layout : fitLayout(content, limits)];
  }
  const original = (length: number) => Math.max(1, Math.floor(length / scale));
  const columns = spansOf(
    { start: content.left, length: content.width },
    original(limits.edge),
    gaps.columns,
    original(OVERLAP_PX.columns),
  );
  const patchesAcross = Math.ceil((Math.max(...columns.map(({ length }) => length)) * scale) / PATCH);
  const tallest = Math.min(limits.edge, Math.floor(limits.tokens / patchesAcross) * PATCH);
  const rows = spansOf(
    { start: content.top, length: content.height },
    original(tallest),
    gaps.rows,
    original(OVERLAP_PX.rows),
  );
  return rows.flatMap((row) =>
    columns.map((column) => {
      const source = { left: column.start, top: row.start, width: column.length, height: row.length };
      return { ...scaled(source, scale), source };
    }),
  );
}

function framing(
  measurements: Measurements,
  options: PlanOptions,
  limits: SizeLimits,
): Omit<ViewPlan, 'textSize'> {
  const whole = wholeOf(measurements);
  const inner = options.trim ? measurements.content : whole;
  const trimmed = padded(inner, PADDING_PX / chooseScale(measurements, inner, options), whole);
  const content =
    trimmed.width * trimmed.height > (1 - LEAST_TRIM) * whole.width * whole.height ? whole : trimmed;
  const slices = slicesOf(content, chooseScale(measurements, content, options), measurements, limits);
  const tokens = slices.reduce((total, slice) => total + countTokens(slice), 0);
  const worthless = fits(whole, limits) && countTokens(whole) - tokens < NOTE_TOKENS;
  return worthless ? { content: whole, slices: [fitLayout(whole, limits)] } : { content, slices };
}

/** The smallest views in which the small text is still `options.textSize`. Pure. */
export function planViews(measurements: Measurements, options: PlanOptions): ViewPlan {
  const limits = {
    edge: Math.min(options.limits.edge, options.maxEdge ?? Infinity),
    tokens: options.limits.tokens,
  };
  const plan = framing(measurements, options, limits);
  const [first] = plan.slices;
  const original = measurements.textSize;
  if (!first || original === undefined) return plan;
  return {
    ...plan,
    textSize: { original, view: Math.round((100 * original * first.width) / first.source.width) / 100 },
  };
}
