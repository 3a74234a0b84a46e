import type { Size } from './geometry.ts';
import { ImageError } from './image-error.ts';

/** Above the 200 megapixels of the largest phone cameras. */
export const MAX_PIXELS = 250_000_000;

/** Ten times a very long page. */
const MAX_EDGE = 300_000;

const MAX_FILE_BYTES = 800_000_000;

/** Takes the size that a header states, so that nothing is allocated for an image past the limits. */
export function checkSize({ width, height }: Size): void {
  if (width * height <= MAX_PIXELS && Math.max(width, height) <= MAX_EDGE) return;
  throw new ImageError(
    'too-large',
    `The image is ${width}x${height}, past the limit of ${MAX_PIXELS / 1e6} megapixels and ${MAX_EDGE} pixels a side. Crop it or scale it down.`,
  );
}

export function checkFileSize(bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new ImageError(
    'too-large',
    `The file is ${Math.round(bytes / 1e6)} MB, past the limit of ${MAX_FILE_BYTES / 1e6} MB. Save it as PNG or JPEG, or scale it down.`,
  );
}
