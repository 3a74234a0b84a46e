import type { Layout } from '../geometry.ts';
import { fromRaster, toRaster, type Raster } from '../sharp.ts';
import { countTokens } from '../tokens.ts';
import { encode, type Encoded } from './encode.ts';

export interface Rendered extends Layout, Encoded {
  readonly tokens: number;
}

/** The same pixels and layout always give the same bytes. */
export async function render(
  bitmap: Raster,
  layout: Layout,
  { maxBytes }: { maxBytes: number },
): Promise<Rendered> {
  const { source, width, height } = layout;
  const raster = await toRaster(fromRaster(bitmap).extract(source).resize(width, height, { fit: 'fill' }));
  return {
    ...(await encode(raster, maxBytes, width < source.width)),
    width,
    height,
    tokens: countTokens(layout),
    source,
  };
}
