import { wholeOf, type Region } from '../geometry.ts';
import type { Raster } from '../sharp.ts';
import { colourAt, hexOf, medianColour } from './colour.ts';
import { contentBox } from './content-box.ts';
import { findElement, type Element } from './find-element.ts';
import { gapBeside } from './gaps.ts';
import { LOSSLESS, LOSSY } from './noise.ts';
import { eachSide, insets, lanesOf, spread, type Point, type Sides } from './sides.ts';

/** Rows, and as many columns, in which a fill's colour is sampled. */
const SAMPLES = 24;

/** What lies at a point. Lengths are in pixels of the image, and colours are `#rrggbb`. */
export interface ElementMeasures {
  /** That of the one pixel. */
  readonly colour: string;
  /** The element around the point, with its border and without its shadow. The whole image, where there is none. */
  readonly box: Region;
  /** From each side to the next thing that faces it, or to the image's edge. */
  readonly gaps: Sides;
  /** The element's own colour; for a gradient, its middle one. Absent where no element was found. */
  readonly fill?: string;
  readonly border?: { readonly colour: string; readonly widths: Sides };
  /** From inside the border to what is drawn on the element. Absent for a blank one. */
  readonly padding?: Sides;
}

function fillColour(image: Raster, { surface: { box, holds } }: Element): string | undefined {
  const columns = spread(lanesOf(box, 'top'), SAMPLES);
  const colours = spread(lanesOf(box, 'left'), SAMPLES).flatMap((y) =>
    columns.filter((x) => holds({ x, y })).map((x) => colourAt(image, x, y)),
  );
  return colours.length > 0 ? hexOf(medianColour(colours)) : undefined;
}

/** `point` must lie in the image. `lossy` is for one with compression noise. */
export function measureElement(image: Raster, point: Point, { lossy = false } = {}): ElementMeasures {
  const noise = lossy ? LOSSY : LOSSLESS;
  const colour = hexOf(colourAt(image, point.x, point.y));
  const element = findElement(image, point, noise);
  if (!element) return { colour, box: wholeOf(image), gaps: eachSide(() => 0) };

  const { box, border, fill, surface } = element;
  const content = contentBox(image, surface, noise);
  return {
    colour,
    box,
    gaps: eachSide((side) => (border.touching.includes(side) ? 0 : gapBeside(image, box, side, noise))),
    fill: fillColour(image, element),
    border: border.colour === undefined ? undefined : { colour: hexOf(border.colour), widths: border.widths },
    padding: content && insets(fill.box, content),
  };
}
