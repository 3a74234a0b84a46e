import type { Bitmap } from '../decode/open-image.ts';
import { flatShare } from '../flat-share.ts';
import { scaled, wholeOf, type Region, type Size } from '../geometry.ts';
import { fromRaster, toRaster } from '../sharp.ts';
import { findText } from './find-text.ts';
import { gapsOf, type Gaps } from './gaps.ts';
import { greyOf } from './grey.ts';
import { marginsOf } from './margins.ts';
import { smallTextSize } from './small-text.ts';

/** What planning needs to know of an image, whatever the policy. Plain JSON. */
export interface Measurements extends Size {
  /** What lies inside the plain margins. */
  readonly content: Region;
  /** The font size of the small text, where there is text. */
  readonly textSize?: number;
  /** Whether most of it is continuous tone rather than even colours. */
  readonly photographic: boolean;
  readonly gaps: Gaps;
}

/** A screen has more even colour than the first, though half of it be a photograph. The second allows for a white sky. */
const PHOTO_FLAT_SHARE = { withText: 0.3, bare: 0.6 };

/** A camera's edges are blurred over several pixels, so a photograph with a longer short side is measured at this size. */
const PHOTO_SHORT_EDGE = 2200;

/** Levels by which a margin may vary. Lossy formats leave a little noise; anything more is faint content. */
const MARGIN_TOLERANCE = { lossless: 1, lossy: 2 };
const LOSSY = new Set(['jpeg', 'webp', 'avif', 'heic', 'mp4', 'mov', 'webm']);

export async function measure(bitmap: Bitmap): Promise<Measurements> {
  const { width, height } = bitmap;
  const flat = flatShare(bitmap);
  const factor =
    flat < PHOTO_FLAT_SHARE.withText ? Math.max(1, Math.min(width, height) / PHOTO_SHORT_EDGE) : 1;
  const sample =
    factor > 1
      ? await toRaster(fromRaster(bitmap).resize({ ...scaled(bitmap, 1 / factor), fit: 'fill' }))
      : bitmap;
  const findings = findText(greyOf(sample));
  const size = smallTextSize(findings.texts);

  const { content, corners } = marginsOf(
    bitmap,
    MARGIN_TOLERANCE[LOSSY.has(bitmap.format) ? 'lossy' : 'lossless'],
  );
  // One side of even colour is a page's empty end, but in a picture without text it is the sky or half a flag.
  const isMargin = corners > 2 || size !== undefined;
  return {
    width,
    height,
    content: isMargin ? content : wholeOf(bitmap),
    textSize: size && Math.round(size * factor * 100) / 100,
    photographic: flat < PHOTO_FLAT_SHARE[size ? 'withText' : 'bare'],
    gaps: gapsOf(findings, bitmap, factor),
  };
}
