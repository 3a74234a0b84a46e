import { isoBoxes, pngHeaderChunk } from './containers.ts';

/** A colour space by its numbers in ITU-T H.273 ("cICP"), which our decoders pass over. */
export interface CodePoints {
  readonly primaries: number;
  readonly transfer: number;
}

export const TRANSFER = { linear: 8, pq: 16, hlg: 18 };

export const isHdr = ({ transfer }: CodePoints): boolean =>
  transfer === TRANSFER.pq || transfer === TRANSFER.hlg;

const NOTHING = Buffer.alloc(0);

const boxIn = (bytes: Buffer, wanted: string): Buffer =>
  [...isoBoxes(bytes)].find(({ type }) => type === wanted)?.data ?? NOTHING;

/** The places, from 1, of an item's properties in the file's list of them. */
function propertiesOf(item: number, associations: Buffer): number[] {
  const [idBytes, indexBytes] = [associations[0] ? 4 : 2, associations[3]! & 1 ? 2 : 1];
  for (let at = 8; at + idBytes < associations.length;) {
    const [id, length] = [associations.readUIntBE(at, idBytes), associations[at + idBytes]!];
    const first = at + idBytes + 1;
    // The top bit of each marks it as essential.
    const indexAt = (place: number) =>
      associations.readUIntBE(first + place * indexBytes, indexBytes) % 2 ** (8 * indexBytes - 1);
    if (id === item) return Array.from({ length }, (_, place) => indexAt(place));
    at = first + length * indexBytes;
  }
  return [];
}

/** The primary image's alone: a phone's photo also holds a gain map and an HDR rendition, each with colours of its own. */
function heifCodePoints(bytes: Buffer): CodePoints | undefined {
  const meta = boxIn(bytes, 'meta').subarray(4);
  const [primary, properties] = [boxIn(meta, 'pitm'), boxIn(meta, 'iprp')];
  if (primary.length < 6) return undefined;
  const listed = [...isoBoxes(boxIn(properties, 'ipco'))];
  const colour = propertiesOf(primary.readUIntBE(4, primary[0] ? 4 : 2), boxIn(properties, 'ipma'))
    .map((index) => listed[index - 1])
    .find((box) => box?.type === 'colr' && box.data.toString('latin1', 0, 4) === 'nclx');
  return colour && { primaries: colour.data.readUInt16BE(4), transfer: colour.data.readUInt16BE(6) };
}

const pairAt = (bytes: Buffer, at: number): CodePoints => ({
  primaries: bytes[at] ?? 0,
  transfer: bytes[at + 1] ?? 0,
});

function profileCodePoints(profile: Buffer): CodePoints | undefined {
  const at = profile.indexOf('cicp\0\0\0\0');
  return at < 0 ? undefined : pairAt(profile, at + 8);
}

/** The code points that a file's colours go by. Nothing, where its ICC `profile` tells them as well, or it has none. */
export function codePointsOf(bytes: Buffer, container: string, profile?: Buffer): CodePoints | undefined {
  const chunk = container === 'png' ? pngHeaderChunk(bytes, 'cICP') : undefined;
  if (chunk) return pairAt(chunk, 0);
  const stated = container === 'heif' ? heifCodePoints(bytes) : undefined;
  return profile ? [stated, profileCodePoints(profile)].find((points) => points && isHdr(points)) : stated;
}
