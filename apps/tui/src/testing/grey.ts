import type { Pixels } from '@imagegate/gateway/images';

export const grey = (width: number, height: number, lightAt: (x: number, y: number) => number): Pixels => ({
  width,
  height,
  pixels: Uint8Array.from({ length: width * height * 3 }, (_, at) =>
    lightAt(Math.floor(at / 3) % width, Math.floor(at / 3 / width)),
  ),
});
