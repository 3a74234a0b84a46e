/** What counts as a difference in an image, in levels of 255. */
export interface Noise {
  /** The least step that is an edge, in the median of many lanes. */
  readonly faintEdge: number;
  /** The least step that is an edge, between two single pixels. */
  readonly clearEdge: number;
  /** Two colours this close are one. */
  readonly sameColour: number;
  /** How far from an edge its noise reaches, in pixels. */
  readonly reach: number;
  /** The steps between neighbours that a surface may have, tried in turn: flat, then ever steeper gradients. */
  readonly grains: readonly number[];
}

/** Browsers dither gradients by a level or two. Their palest usual surface, #fafafa, is five from white. */
export const LOSSLESS: Noise = { faintEdge: 3, clearEdge: 4, sameColour: 2, reach: 2, grains: [0, 2, 4, 8] };

/** JPEG rings throughout a 16 px block that holds an edge. */
export const LOSSY: Noise = {
  faintEdge: 4,
  clearEdge: 28,
  sameColour: 8,
  reach: 16,
  grains: [2, 4, 8, 16, 28],
};
