import type { Bitmap } from '@imagegate/imaging';
import type { Gate } from '../gate.ts';
import type { Original } from '../original.ts';
import { renderPictures, type Rendering } from '../pictures/render-pictures.ts';
import { openRecording } from './open-recording.ts';
import type { KeyFrames } from './plan-key-frames.ts';

/** Renders a recording's key frames, which are decoded in one stream and dropped as soon as their views are cut. */
export async function renderKeyFrames(
  gate: Pick<Gate, 'store' | 'withViews'>,
  original: Original,
  { shown, layouts }: KeyFrames,
  maxBytes: number,
): Promise<Rendering> {
  const later = shown.slice(1).map(({ moment }) => moment.frame);
  let stream: AsyncGenerator<Bitmap, void> | undefined;
  let nextAt = 0;

  /** A picture that is in the store already leaves a gap, after which the stream starts again. */
  async function bitmapAt(at: number): Promise<Bitmap> {
    if (!stream || at !== nextAt) {
      await stream?.return();
      stream = (await openRecording(gate.store, original)).bitmaps(later.slice(at));
    }
    nextAt = at + 1;
    return (await stream.next()).value!;
  }

  const frames = later.map((frame, at) => ({ ...original, frame, bitmap: () => bitmapAt(at) }));
  try {
    return await renderPictures(gate, [original, ...frames], layouts, maxBytes);
  } finally {
    await stream?.return();
  }
}
