import type { Raster } from '../sharp.ts';
import { heightOf, widthOf, type Box } from './blobs.ts';
import { median } from './statistics.ts';

/** A colour's channels differ by this much. Axes and grids are grey, and need no legend. */
const LEAST_CHROMA = 48;

/** A plotted line is a shape at least this wide, in pixels. */
const LEAST_WIDTH = 120;

/** Anything thicker keeps its colour at every scale that is used. */
const THICKEST = 8;

/** Columns are looked at this far apart, and a line is followed from each for this many. */
const STRIDE = 48;
const FOLLOWED = 12;

/** A line at fewer sampled places than this is a curve of some logo or border. */
const LEAST_SAMPLES = 8;

function chromaAt({ pixels, width }: Raster, x: number, y: number): number {
  const at = (y * width + x) * 3;
  const [red, green, blue] = [pixels[at]!, pixels[at + 1]!, pixels[at + 2]!];
  return Math.max(red, green, blue) - Math.min(red, green, blue);
}

/** The thin stretch of colour down column `x` that touches the rows from `top` to `bottom`. */
function strokeAt(raster: Raster, x: number, top: number, bottom: number) {
  const isColour = (y: number) => y >= 0 && y < raster.height && chromaAt(raster, x, y) >= LEAST_CHROMA;
  let first = top - 1;
  while (first <= bottom && !isColour(first)) first++;
  if (first > bottom) return undefined;
  let end = first;
  while (end - first <= THICKEST && isColour(first - 1)) first--;
  while (end - first <= THICKEST && isColour(end)) end++;
  return end - first <= THICKEST ? { top: first, bottom: end } : undefined;
}

/** The thickness of the line through a point, if it goes on to the right over plain ground, and is not level as borders are. */
function slopingLineAt(raster: Raster, x: number, y: number): number | undefined {
  const start = strokeAt(raster, x, y, y);
  let stroke = start;
  let rows = 0;
  for (let step = 1; stroke && step <= FOLLOWED; step++) {
    rows += stroke.bottom - stroke.top;
    stroke = strokeAt(raster, x + step, stroke.top, stroke.bottom);
  }
  if (!start || !stroke || stroke.top === start.top || stroke.bottom === start.bottom) return undefined;
  const beside = [Math.max(0, start.top - 2), Math.min(raster.height - 1, start.bottom + 1)];
  if (beside.some((row) => chromaAt(raster, x, row) > LEAST_CHROMA / 2)) return undefined;
  return rows / Math.hypot(FOLLOWED, stroke.top - start.top);
}

/** The thickness of a chart's coloured lines, in pixels, where there are some among `shapes`. */
export function plottedLineWidth(raster: Raster, shapes: readonly Box[]): number | undefined {
  const widths = new Map<number, number>();
  for (const shape of shapes) {
    if (widthOf(shape) < LEAST_WIDTH || heightOf(shape) < LEAST_WIDTH / 4) continue;
    for (let x = Math.ceil(shape.left / STRIDE) * STRIDE; x < shape.right - FOLLOWED; x += STRIDE)
      for (let y = shape.top, above = false; y < shape.bottom; y++) {
        const here = chromaAt(raster, x, y) >= LEAST_CHROMA;
        const width = here && !above && slopingLineAt(raster, x, y);
        if (width) widths.set(y * raster.width + x, width);
        above = here;
      }
  }
  return widths.size >= LEAST_SAMPLES ? median([...widths.values()]) : undefined;
}
