import type { ElementMeasures, Point, Region, RegionColours } from '@imagegate/imaging/light';
import type { FrameOptions } from './contract.ts';

/** Give `at`, `region` or both, in pixels of the upright original. */
export interface InspectOptions extends FrameOptions {
  /** The point to measure at. The region's centre, without it. */
  readonly at?: Point;
  /** Adds the background and text colours of this part. */
  readonly region?: Region;
}

export interface Inspection extends ElementMeasures, Partial<RegionColours> {
  readonly id: string;
  /** Pixels of the image to a CSS pixel, where something tells it. */
  readonly pixelRatio?: number;
  /** All of it in words, in CSS pixels too where the ratio is known. */
  readonly note: string;
}
