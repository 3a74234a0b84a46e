import type { Size } from '@imagegate/imaging/light';
import { loadImaging } from '../original.ts';

/** Three bytes a pixel, row by row. */
export interface Pixels extends Size {
  readonly pixels: Uint8Array;
}

export const pixelsOf = async (bytes: Uint8Array): Promise<Pixels> => (await loadImaging()).openImage(bytes);
