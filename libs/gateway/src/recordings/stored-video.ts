import { readVideoFile, SMALL_VIDEO_BYTES, type VideoFile } from '@imagegate/imaging/recording/light';
import { chmodSync, copyFileSync, renameSync, rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { idOf } from '../store/digest.ts';
import { ifPossible, makeShelf, pathIn, readJson, touchItem, writeItem, type Store } from '../store/store.ts';
import { makeRoom } from '../store/upkeep.ts';

const referenceSchema = z.object({ video: z.string() });

function copyIn(store: Store, id: string, { path, size }: VideoFile): void {
  makeRoom(store, size);
  makeShelf(store, 'originals');
  const draft = pathIn(store, 'originals', `${id}.${process.pid}.draft`);
  try {
    copyFileSync(path, draft);
    chmodSync(draft, 0o600);
    renameSync(draft, pathIn(store, 'originals', id));
  } finally {
    rmSync(draft, { force: true });
  }
  touchItem(store, 'originals', id);
}

/** A small video is copied, since a test run or the next recording soon overwrites it. Of a large one, only its path is kept. */
export function keepVideo(store: Store, id: string, video: VideoFile): void {
  if (video.path === pathIn(store, 'originals', id)) return;
  if (video.size > SMALL_VIDEO_BYTES)
    writeItem(store, 'originals', id, JSON.stringify({ video: video.path }));
  else if (!touchItem(store, 'originals', id)) copyIn(store, id, video);
}

/** The video at `path`, if it is still the one that has this id. */
export function videoAt(path: string, id: string): VideoFile | undefined {
  const video = ifPossible(() => readVideoFile(path));
  return video && idOf(video.hash) === id ? video : undefined;
}

/** Where a large video was when it last passed the gate. */
export const referredPath = (store: Store, id: string): string | undefined =>
  referenceSchema.safeParse(readJson(store, 'originals', id)).data?.video;
