import type { ElementMeasures, Point, Region, RegionColours } from '@imagegate/imaging/light';

/** Give `at`, `region` or both, in pixels of the upright original. */
export interface InspectOptions {
  /** The point to measure at. The region's centre, without it. */
  readonly at?: Point;
  /** Adds the background and text colours of this part. */
  readonly region?: Region;
  readonly frame?: number;
  /** In a recording: the frame on screen at this many seconds. */
  readonly time?: number;
}

export interface Inspection extends ElementMeasures, Partial<RegionColours> {
  readonly id: string;
  /** Pixels of the image to a CSS pixel, where something tells it. */
  readonly pixelRatio?: number;
  /** All of it in words, in CSS pixels too where the ratio is known. */
  readonly note: string;
}
