import type { Raster } from './sharp.ts';

/** Enough samples for a share that is right to about a percent. */
const SAMPLES_A_SIDE = 128;

/** Far enough apart that a photograph's grain or a JPEG's blocks tell two pixels apart. */
const REACH = 3;

/** The share of the image that is one even colour: most of a user interface, and next to none of a photograph. */
export function flatShare({ pixels, width, height }: Raster): number {
  const same = (a: number, b: number) =>
    pixels[a] === pixels[b] && pixels[a + 1] === pixels[b + 1] && pixels[a + 2] === pixels[b + 2];
  let [flat, all] = [0, 0];
  for (let y = REACH; y < height - REACH; y += Math.ceil(height / SAMPLES_A_SIDE))
    for (let x = REACH; x < width - REACH; x += Math.ceil(width / SAMPLES_A_SIDE)) {
      const at = (y * width + x) * 3;
      const [across, down] = [REACH * 3, REACH * width * 3];
      const even = (step: number) => same(at, at - step) && same(at, at + step);
      if (even(across) && even(down)) flat++;
      all++;
    }
  return all === 0 ? 1 : flat / all;
}
