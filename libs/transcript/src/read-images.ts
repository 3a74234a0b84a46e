import { imageSlots, type ImageSlot } from './image-slots.ts';
import { streamRows, type ReadListeners } from './stream-rows.ts';

export interface ImageCopy extends Pick<ImageSlot, 'data' | 'mediaType'> {
  /** From 1. */
  readonly line: number;
}

/** Streams every copy of every image in a transcript, whether or not it is still in context. */
export async function* readImages(path: string, listeners?: ReadListeners): AsyncGenerator<ImageCopy> {
  for await (const { value, line } of streamRows(path, listeners))
    for (const { data, mediaType } of imageSlots(value)) yield { data, mediaType, line };
}
