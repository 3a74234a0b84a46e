type TranscriptErrorCode = 'not-a-transcript' | 'transcript-in-use';

/** A refusal whose one-line message says what to do. */
export class TranscriptError extends Error {
  override readonly name = 'TranscriptError';
  readonly code: TranscriptErrorCode;

  constructor(code: TranscriptErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export const notATranscript = (): TranscriptError =>
  new TranscriptError(
    'not-a-transcript',
    'This is not a Claude Code transcript, which is UTF-8 with one JSON message on each line.',
  );
