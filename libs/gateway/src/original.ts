import type { Bitmap } from '@imagegate/imaging';
import { readImageFile } from '@imagegate/imaging/light';
import { resolve } from 'node:path';
import type { ImageReference } from './contract.ts';
import type { Gate } from './gate.ts';
import { GatewayError, messageOf } from './gateway-error.ts';
import type { PixelLease } from './pixel-lease.ts';
import { digest, idOf } from './store/digest.ts';
import { readItem, touchItem, writeItem, type Store } from './store/store.ts';
import { makeRoom } from './store/upkeep.ts';

/** One frame of an image as it arrived. */
export interface Original {
  readonly id: string;
  readonly hash: string;
  readonly bytes: Uint8Array;
  readonly frame: number;
  /** The file that it was just read from. */
  readonly path: string | undefined;
  /** Decodes on first use: a cached image never gets this far. */
  readonly bitmap: () => Promise<Bitmap>;
}

export const loadImaging = () => import('@imagegate/imaging');

function originalOf(bytes: Uint8Array, frame: number, pixels?: PixelLease, path?: string): Original {
  const hash = digest(bytes);
  let bitmap: Promise<Bitmap> | undefined;
  const open = async () => {
    const { countPixels, openImage } = await loadImaging();
    await pixels?.take(await countPixels(bytes));
    return openImage(bytes, { frame });
  };
  return { id: idOf(hash), hash, bytes, frame, path, bitmap: () => (bitmap ??= open()) };
}

export function storedOriginal(
  store: Store,
  id: string,
  frame = 1,
  pixels?: PixelLease,
): Original | undefined {
  const bytes = /^img_[0-9a-f]+$/.test(id) ? readItem(store, 'originals', id) : undefined;
  const original = bytes && originalOf(bytes, frame, pixels);
  return original?.id === id ? original : undefined;
}

export async function loadOriginal(
  { cwd, store, pixels }: Gate,
  image: ImageReference,
  frame = 1,
): Promise<Original> {
  if ('bytes' in image) return originalOf(image.bytes, frame, pixels, image.path);
  if ('path' in image) {
    const { bytes, path } = await readImageFile(resolve(cwd, image.path));
    return originalOf(bytes, frame, pixels, path);
  }
  const id = image.id.trim().toLowerCase();
  const original = storedOriginal(store, id, frame, pixels);
  if (!original)
    throw new GatewayError(
      'unknown-id',
      `${JSON.stringify(id.slice(0, 40))} has expired from the store or was never an image's id. Read or capture the image again.`,
    );
  touchItem(store, 'originals', id);
  return original;
}

/** Throws when it can't be stored: a view without its original could not be undone. */
export function keepOriginal(store: Store, { id, bytes }: Original): void {
  if (touchItem(store, 'originals', id)) return;
  try {
    makeRoom(store, bytes.length);
    writeItem(store, 'originals', id, bytes);
  } catch (cause) {
    throw new GatewayError('store-unwritable', `the store can't be written (${messageOf(cause)})`, { cause });
  }
}
