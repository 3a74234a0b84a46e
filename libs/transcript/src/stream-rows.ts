import { parseLine } from './row.ts';
import { streamLines } from './stream-lines.ts';
import { TranscriptError } from './transcript-error.ts';

export interface ReadListeners {
  /** Told the size of each line. */
  readonly onRead?: ((bytes: number) => void) | undefined;
  /** Told the number of each line that is not JSON. */
  readonly onBadLine?: (line: number) => void;
}

/** Each row of a transcript, with its line's number from 1. Throws for a file with text but no rows. */
export async function* streamRows(
  path: string,
  { onRead, onBadLine }: ReadListeners = {},
): AsyncGenerator<{ value: object; line: number }> {
  let [line, rows, others] = [0, 0, 0];
  for await (const bytes of streamLines(path)) {
    line++;
    onRead?.(bytes.length);
    const value = parseLine(bytes);
    if (typeof value === 'object' && value !== null && 'type' in value) {
      rows++;
      yield { value, line };
    } else if (bytes.toString().trim()) {
      others++;
      if (value === undefined) onBadLine?.(line);
    }
  }
  if (rows === 0 && others > 0)
    throw new TranscriptError(
      'not-a-transcript',
      'This is not a Claude Code transcript, which is UTF-8 with one JSON message on each line.',
    );
}
