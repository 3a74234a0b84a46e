export type DescribeErrorCode =
  /** The back end could not start: no command, or no key. */
  | 'describer-missing'
  | 'describer-failed'
  | 'describer-timeout'
  | 'describer-cancelled'
  | 'description-refused'
  | 'description-empty'
  | 'description-blind'
  | 'description-cut-off';

/** There is no whole description. The message is one line. */
export class DescribeError extends Error {
  override readonly name = 'DescribeError';
  readonly code: DescribeErrorCode;

  constructor(code: DescribeErrorCode, message: string, options?: ErrorOptions) {
    super(message.replace(/[\s\p{Cc}]+/gu, ' ').trim(), options);
    this.code = code;
  }
}
