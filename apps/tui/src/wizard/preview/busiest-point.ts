import type { Region } from '@imagegate/gateway';
import type { Pixels } from '@imagegate/gateway/images';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A few words of a view's small text. Larger letters have fewer strokes in it. */
const WINDOW = { width: 70, height: 6 };

/** A step in brightness above JPEG noise and below grey text. */
const STROKE_STEP = 40;

/** The centre of the patch of `region` that turns between light and dark most often, which is small text and not a heading. */
export function busiestPoint({ pixels, width }: Pixels, region: Region): Point {
  const across = Math.ceil(region.width / WINDOW.width);
  const turns = new Float64Array(across * Math.ceil(region.height / WINDOW.height));
  for (let y = 0; y < region.height; y++)
    for (let x = 1, direction = 0; x < region.width; x++) {
      const green = ((region.top + y) * width + region.left + x) * 3 + 1;
      const step = pixels[green]! - pixels[green - 3]!;
      if (Math.abs(step) < STROKE_STEP || Math.sign(step) === direction) continue;
      direction = Math.sign(step);
      turns[Math.floor(y / WINDOW.height) * across + Math.floor(x / WINDOW.width)]! += 1;
    }
  const best = turns.indexOf(turns.reduce((most, value) => Math.max(most, value)));
  return {
    x: region.left + ((best % across) + 0.5) * WINDOW.width,
    y: region.top + (Math.floor(best / across) + 0.5) * WINDOW.height,
  };
}
