import type { PictureLayout } from '../picture-layout.ts';
import { fromRaster, sharp, toRaster, type Raster } from '../sharp.ts';
import { encode, type Encoded } from './encode.ts';

/** The same pixels and layout always give the same bytes. */
export async function renderPicture(
  images: readonly Raster[],
  { width, height, parts }: PictureLayout,
  { maxBytes }: { maxBytes: number },
): Promise<Encoded> {
  const views = await Promise.all(
    parts.map(async ({ source, at, image = 0 }) => ({
      at,
      ...(await toRaster(
        fromRaster(images[image]!).extract(source).resize(at.width, at.height, { fit: 'fill' }),
      )),
    })),
  );
  const overlays = views.map(({ at: { left, top, ...size }, pixels }) => ({
    left,
    top,
    input: Buffer.from(pixels.buffer, pixels.byteOffset, pixels.length),
    raw: { ...size, channels: 3 } as const,
  }));
  const raster =
    views.find((view) => view.width === width && view.height === height) ??
    (await toRaster(
      sharp({ create: { width, height, channels: 3, background: 'grey' } })
        .composite(overlays)
        .removeAlpha(),
    ));
  return encode(
    raster,
    maxBytes,
    parts.some(({ source, at }) => at.width < source.width),
  );
}
