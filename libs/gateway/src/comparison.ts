import type { Change, Region } from '@imagegate/imaging/light';
import type { Picture, View } from './contract.ts';

export type { Change };

export interface CompareOptions {
  readonly model?: string;
  /** Regions whose changes are left out, such as a clock, in pixels of the second image. */
  readonly ignore?: readonly Region[];
}

export interface Comparison {
  readonly ids: readonly [string, string];
  /** Whether every pixel is the same, outside what is ignored. */
  readonly identical: boolean;
  /** Between them they hold every pixel that differs. For images of two scales, the regions of `changes`. */
  readonly regions: readonly Region[];
  /** What moved, was recoloured, came, went or otherwise differs, top to bottom. Compression noise is no change. */
  readonly changes: readonly Change[];
  /** One picture of the changes, or none when there is nothing to show. */
  readonly pictures: readonly Picture[];
  /** The same picture as a view. Absent when the images are identical. */
  readonly view?: View;
  readonly note: string;
}
