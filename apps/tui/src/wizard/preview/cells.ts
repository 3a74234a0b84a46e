// A terminal cell is about twice as tall as wide, so its two halves are square pixels.
import type { Region, Size } from '@imagegate/gateway';
import type { Pixels } from '@imagegate/gateway/images';

export type Colour = readonly [red: number, green: number, blue: number];
export type Grid = readonly (readonly Colour[])[];

/** Each of the grid's pixels is the mean of its part of `region`. */
export function sample({ pixels, width }: Pixels, region: Region, size: Size): Grid {
  const span = (start: number, length: number, parts: number, index: number) => {
    const from = start + Math.floor((index * length) / parts);
    return [from, Math.max(from + 1, start + Math.floor(((index + 1) * length) / parts))] as const;
  };
  return Array.from({ length: size.height }, (_, row) =>
    Array.from({ length: size.width }, (_, column): Colour => {
      const [top, bottom] = span(region.top, region.height, size.height, row);
      const [left, right] = span(region.left, region.width, size.width, column);
      const mean = (channel: number) => {
        let sum = 0;
        for (let y = top; y < bottom; y++)
          for (let x = left; x < right; x++) sum += pixels[(y * width + x) * 3 + channel] ?? 0;
        return Math.round(sum / ((bottom - top) * (right - left)));
      };
      return [mean(0), mean(1), mean(2)];
    }),
  );
}

export function fitted(size: Size, room: Size): Size {
  const scale = Math.min(room.width / size.width, room.height / size.height, 1);
  return {
    width: Math.max(1, Math.round(size.width * scale)),
    height: Math.max(1, Math.round(size.height * scale)),
  };
}

/** A word of a view's small text. Larger letters have fewer strokes in it. */
const WINDOW = { width: 40, height: 6 };

/** A step in brightness above JPEG noise and below grey text. */
const STROKE_STEP = 40;

/** The centre of the patch that turns between light and dark most often, which is small text and not a heading. */
export function busiestPoint({ pixels, width, height }: Pixels): { x: number; y: number } {
  const across = Math.ceil(width / WINDOW.width);
  const turns = new Float64Array(across * Math.ceil(height / WINDOW.height));
  for (let y = 0; y < height; y++)
    for (let x = 1, direction = 0; x < width; x++) {
      const green = (y * width + x) * 3 + 1;
      const step = pixels[green]! - pixels[green - 3]!;
      if (Math.abs(step) < STROKE_STEP || Math.sign(step) === direction) continue;
      direction = Math.sign(step);
      turns[Math.floor(y / WINDOW.height) * across + Math.floor(x / WINDOW.width)]! += 1;
    }
  const best = turns.indexOf(turns.reduce((most, value) => Math.max(most, value)));
  return { x: ((best % across) + 0.5) * WINDOW.width, y: (Math.floor(best / across) + 0.5) * WINDOW.height };
}

const lightOf = ([red, green, blue]: Colour): number => 0.3 * red + 0.59 * green + 0.11 * blue;

/** How far each pixel stands out from the background, from 0 to 1. */
function inkOf(grid: Grid): (colour: Colour) => number {
  const lights = grid
    .flat()
    .map(lightOf)
    .sort((a, b) => a - b);
  const background = lights[lights.length >> 1] ?? 0;
  const most = Math.max(1, background - (lights[0] ?? 0), (lights.at(-1) ?? 0) - background);
  return (colour) => Math.abs(lightOf(colour) - background) / most;
}

/** Letters keep their shape when this much counts as ink. */
const INK_SHARE = 0.35;

/** Without colour, `sharp` draws letters in half blocks; otherwise shades show the layout. */
export function inkLines(grid: Grid, sharp: boolean): string[] {
  const ink = inkOf(grid);
  const block = (upper: number, lower: number) =>
    ' ▀▄█'[Number(upper > INK_SHARE) + 2 * Number(lower > INK_SHARE)];
  // The root lifts the faint grey that a line of text averages to.
  const shade = (upper: number, lower: number) => ' ░▒▓█'[Math.floor(4.99 * Math.sqrt((upper + lower) / 2))];
  return cellRows(grid).map((cells) =>
    cells.map(([upper, lower]) => (sharp ? block : shade)(ink(upper), ink(lower))).join(''),
  );
}

/** Each cell's upper and lower pixel. */
export const cellRows = (grid: Grid): (readonly [Colour, Colour])[][] =>
  grid.flatMap((row, y) =>
    y % 2 ? [] : [row.map((upper, x) => [upper, grid[y + 1]?.[x] ?? upper] as const)],
  );
