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
