import type { Bitmap } from '@imagegate/imaging';
import { areaOf, ImageError } from '@imagegate/imaging/light';
import {
  frameAt,
  hashVideo,
  readMediaFile,
  readVideoFile,
  sniffVideo,
  type VideoFile,
} from '@imagegate/imaging/recording/light';
import { resolve } from 'node:path';
import type { ImageReference } from './contract.ts';
import type { Gate } from './gate.ts';
import { GatewayError, messageOf } from './gateway-error.ts';
import { unknownIdMessage } from './image-id.ts';
import type { PixelLease } from './pixel-lease.ts';
import { mayBeRecording, openRecording } from './recordings/open-recording.ts';
import { keepVideo, referredPath, videoAt } from './recordings/stored-video.ts';
import { digest, idOf } from './store/digest.ts';
import { pathIn, readItem, touchItem, writeItem, type Store } from './store/store.ts';
import { makeRoom } from './store/upkeep.ts';

/** A file as it arrived. */
interface Content {
  readonly id: string;
  readonly hash: string;
  /** Empty for a video, which stays on disk. */
  readonly bytes: Uint8Array;
  readonly video?: VideoFile;
  /** The file's length. */
  readonly size: number;
  /** The file that it was just read from. */
  readonly path: string | undefined;
}

/** One frame of an image or a recording as it arrived. */
export interface Original extends Content {
  readonly frame: number;
  /** Whether the caller named this frame, by its number or its time. If not, a recording means all of it. */
  readonly isChosen: boolean;
  /** The time that the caller named it by. */
  readonly seconds?: number;
  /** Decodes on first use: a cached image never gets this far. */
  readonly bitmap: () => Promise<Bitmap>;
}

/** ffmpeg and the frames in flight take about as much memory as an image of this many frames. */
const FRAMES_LEASED = 5;

export const loadImaging = () => import('@imagegate/imaging');

function imageContent(bytes: Uint8Array, path?: string): Content {
  const hash = digest(bytes);
  return { id: idOf(hash), hash, bytes, size: bytes.length, path };
}

function videoContent(video: VideoFile, path?: string): Content {
  const { hash, size } = video;
  return { id: idOf(hash), hash, bytes: new Uint8Array(), video, size, path };
}

async function decode(store: Store, content: Content, frame: number, pixels?: PixelLease): Promise<Bitmap> {
  if (content.video) {
    const recording = await openRecording(store, content);
    await pixels?.take(FRAMES_LEASED * areaOf(recording.timeline));
    return recording.bitmap(frame);
  }
  const { countPixels, openImage } = await loadImaging();
  await pixels?.take(await countPixels(content.bytes));
  return openImage(content.bytes, { frame });
}

function originalOf(
  store: Store,
  content: Content,
  chosen: number | undefined,
  pixels?: PixelLease,
): Original {
  const frame = chosen ?? 1;
  let bitmap: Promise<Bitmap> | undefined;
  const open = () => (bitmap ??= decode(store, content, frame, pixels));
  return { ...content, frame, isChosen: chosen !== undefined, bitmap: open };
}

/** Another frame of the same file. */
export const frameOf = ({ store, pixels }: Gate, original: Original, frame: number): Original =>
  frame === original.frame ? original : originalOf(store, original, frame, pixels);

function storedContent(store: Store, id: string): Content | undefined {
  if (!/^img_[0-9a-f]+$/.test(id)) return undefined;
  const copy = videoAt(pathIn(store, 'originals', id), id);
  if (copy) return videoContent(copy);
  const bytes = readItem(store, 'originals', id);
  const image = bytes && imageContent(bytes);
  if (image?.id === id) return image;
  const path = referredPath(store, id);
  const video = path === undefined ? undefined : videoAt(path, id);
  return video && videoContent(video);
}

export function storedOriginal(store: Store, id: string, frame = 1): Original | undefined {
  const content = storedContent(store, id);
  return content && originalOf(store, content, frame);
}

function keeping(keep: () => void): void {
  try {
    keep();
  } catch (cause) {
    throw new GatewayError('store-unwritable', `the store can't be written (${messageOf(cause)})`, { cause });
  }
}

function keepBytes(store: Store, id: string, bytes: Uint8Array): void {
  if (touchItem(store, 'originals', id)) return;
  makeRoom(store, bytes.length);
  writeItem(store, 'originals', id, bytes);
}

/** Throws when it can't be stored: a view without its original could not be undone. */
export const keepOriginal = (store: Store, { id, bytes, video }: Original): void =>
  keeping(() => (video ? keepVideo(store, id, video) : keepBytes(store, id, bytes)));

/** ffmpeg reads files, so a video that comes as bytes is stored first. */
function givenContent(store: Store, bytes: Uint8Array, path?: string): Content {
  if (!sniffVideo(bytes)) return imageContent(bytes, path);
  const id = idOf(hashVideo(bytes.length, (position, length) => bytes.subarray(position, position + length)));
  if (storedContent(store, id) === undefined)
    keeping(() => (makeRoom(store, bytes.length), writeItem(store, 'originals', id, bytes)));
  const video = storedContent(store, id)?.video ?? readVideoFile(pathIn(store, 'originals', id));
  return video ? videoContent(video, path) : imageContent(bytes, path);
}

async function loadContent({ cwd, store }: Gate, image: ImageReference): Promise<Content> {
  if ('bytes' in image) return givenContent(store, image.bytes, image.path);
  if ('path' in image) {
    const path = resolve(cwd, image.path);
    const media = await readMediaFile(path);
    return 'video' in media ? videoContent(media.video, path) : imageContent(media.bytes, path);
  }
  const id = image.id.trim().toLowerCase();
  const content = storedContent(store, id);
  if (content) {
    touchItem(store, 'originals', id);
    return content;
  }
  const wasLargeVideo = /^img_[0-9a-f]+$/.test(id) && referredPath(store, id) !== undefined;
  throw new GatewayError(
    'unknown-id',
    wasLargeVideo
      ? `The video ${id} was too large to store, and its file has moved or changed. Read it again.`
      : unknownIdMessage(image.id.trim()),
  );
}

async function frameAtTime(store: Store, content: Content, time: number): Promise<number> {
  const recording = mayBeRecording(content) ? await openRecording(store, content) : undefined;
  if (recording && (content.video || recording.timeline.starts.length > 1))
    return frameAt(recording.timeline, time);
  if (time === 0) return 1;
  throw new ImageError(
    'no-such-frame',
    `There is no frame at ${time} s: this is a still image. Leave the time out.`,
  );
}

/** The frame at the reference's time, or else the one of that number. */
export async function loadOriginal(gate: Gate, image: ImageReference, frame?: number): Promise<Original> {
  const { store, pixels } = gate;
  const content = await loadContent(gate, image);
  if (image.time === undefined) return originalOf(store, content, frame, pixels);
  const atTime = await frameAtTime(store, content, image.time);
  return { ...originalOf(store, content, atTime, pixels), seconds: image.time };
}
