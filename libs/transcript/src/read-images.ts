import { imageSlots, type ImageSlot } from './image-slots.ts';
import { parseLine } from './row.ts';
import { streamLines } from './stream-lines.ts';
import { notATranscript } from './transcript-error.ts';

export interface ImageCopy extends Pick<ImageSlot, 'data' | 'mediaType'> {
  /** From 1. */
  readonly line: number;
}

/** Streams every copy of every image in a transcript, whether or not it is still in context. */
export async function* readImages(path: string, onRead?: (bytes: number) => void): AsyncGenerator<ImageCopy> {
  let [line, rows] = [0, 0];
  for await (const bytes of streamLines(path)) {
    line++;
    const row = parseLine(bytes);
    if (typeof row === 'object' && row !== null && 'type' in row) rows++;
    for (const { data, mediaType } of imageSlots(row)) yield { data, mediaType, line };
    onRead?.(bytes.length);
  }
  if (rows === 0) throw notATranscript();
}
