import type { Bitmap } from '@imagegate/gateway/offline';

/** What the API documents. The byte limit is that of Bedrock and Vertex, the strictest, and counts base64. */
const API = {
  formats: ['png', 'jpeg', 'gif', 'webp'],
  edge: 8000,
  crowd: { images: 20, edge: 2000 },
  base64Length: 5 * 1024 * 1024,
};

/** Why the API would reject an image. A `label` fault is put right without touching the pixels. */
export interface Fault {
  readonly kind: 'label' | 'pixels';
  readonly reason: string;
}

interface Stored {
  readonly data: string;
  readonly mediaType: string;
}

/** `images` is how many the conversation holds. */
export function findFault(
  { data, mediaType }: Stored,
  { format, width, height }: Pick<Bitmap, 'format' | 'width' | 'height'>,
  images: number,
): Fault | undefined {
  const pixels = (reason: string): Fault => ({ kind: 'pixels', reason });
  const name = format.toUpperCase();
  const edge = Math.max(width, height);
  if (!API.formats.includes(format)) return pixels(`${name} is not a format that the API takes`);
  if (edge > API.edge) return pixels(`too large: ${width}x${height}, over ${API.edge} px`);
  if (edge > API.crowd.edge && images > API.crowd.images)
    return pixels(
      `too large: ${width}x${height}, over the ${API.crowd.edge} px allowed past ${API.crowd.images} images`,
    );
  if (data.length > API.base64Length) return pixels('too large: over 5 MB');
  if (mediaType !== `image/${format}`) return { kind: 'label', reason: `wrong media type: it is a ${name}` };
  if (data.length % 4 !== 0 || /[^A-Za-z0-9+/=]/.test(data))
    return { kind: 'label', reason: 'not plain base64' };
  return undefined;
}
