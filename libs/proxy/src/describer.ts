export type DescriberBlock =
  | { readonly type: 'text'; readonly text: string }
  | {
      readonly type: 'image';
      readonly source: {
        readonly type: 'base64';
        readonly media_type: 'image/png' | 'image/jpeg' | 'image/webp' | 'image/gif';
        readonly data: string;
      };
    };

/** One user message for a model that has no tools. */
export interface DescriberRequest {
  /** An alias such as `haiku`, or a full model id. */
  readonly model: string;
  readonly system: string;
  readonly content: readonly DescriberBlock[];
  readonly maxTokens: number;
  readonly signal: AbortSignal;
}

export interface DescriberReply {
  readonly text: string;
  /** The Messages API's `stop_reason`, where the back end knows it. */
  readonly stopReason?: string;
  readonly usage?: { readonly inputTokens: number; readonly outputTokens: number };
}

/** A back end. It rejects on any failure; an error's text is never a reply. */
export type Describer = (request: DescriberRequest) => Promise<DescriberReply>;

export type Environment = Readonly<Record<string, string | undefined>>;
