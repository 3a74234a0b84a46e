import type { Box } from './blobs.ts';
import type { Grey } from './grey.ts';

/** How a phrase's letters stand out from what is behind them. */
export interface Ink {
  /** A pixel's coverage by ink, from 0 to 1, is `(level - paper) / contrast`. The contrast is negative for dark text. */
  readonly paper: number;
  readonly contrast: number;
  /** Whether what is behind is one colour, rather than a photograph. */
  readonly even: boolean;
}

/** Fainter than the faintest placeholder text. */
const LEAST_CONTRAST = 16;

/** The spread of what is behind, as a share of the contrast: up to the first it is even, past the second it hides any text. */
const SPREAD = { even: 0.12, most: 1.2 };

/** Ignores a neighbour that reaches into the surroundings, and JPEG's overshoot in the ink. */
const OUTLIERS = { paper: 0.1, ink: 0.02 };

/** About this many pixels tell a phrase's colours as well as all of them do. */
const SAMPLES = 1500;

const counts = new Uint32Array(256);

function levelAt(share: number, total: number): number {
  let level = 0;
  for (let seen = counts[0]!; seen <= share * total && level < 255;) seen += counts[++level]!;
  return level;
}

function tally({ levels, width }: Grey, left: number, top: number, right: number, bottom: number): number {
  const step = Math.ceil(((right - left) * (bottom - top)) / SAMPLES);
  let total = 0;
  for (let y = top; y < bottom; y++)
    for (let at = y * width + left + (y % step); at < y * width + right; at += step, total++)
      counts[levels[at]!]!++;
  return total;
}

/** The rim of `box` must be clear of the phrase. Nothing, where no one ink stands out from the rim. */
export function inkOf(grey: Grey, { left, top, right, bottom }: Box): Ink | undefined {
  counts.fill(0);
  const rim =
    tally(grey, left, top, right, top + 1) +
    tally(grey, left, bottom - 1, right, bottom) +
    tally(grey, left, top, left + 1, bottom) +
    tally(grey, right - 1, top, right, bottom);
  const low = levelAt(OUTLIERS.paper, rim);
  const high = levelAt(1 - OUTLIERS.paper, rim);

  counts.fill(0);
  const area = tally(grey, left + 1, top + 1, right - 1, bottom - 1);
  const darker = low - levelAt(OUTLIERS.ink, area);
  const lighter = levelAt(1 - OUTLIERS.ink, area) - high;
  const strength = Math.max(darker, lighter);
  if (strength < LEAST_CONTRAST || high - low > SPREAD.most * strength) return undefined;
  const even = high - low <= SPREAD.even * strength;
  return darker > lighter
    ? { paper: low, contrast: -darker, even }
    : { paper: high, contrast: lighter, even };
}
