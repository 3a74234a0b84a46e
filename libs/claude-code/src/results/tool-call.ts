import type { Admission, AdmitOptions, Conversation, ImageInput, Origin } from '@imagegate/gateway';

export interface ToolCall {
  readonly tool: string;
  readonly input: unknown;
  readonly response: unknown;
  readonly toolUseId?: string;
  readonly frontend: 'hook' | 'mod';
}

export interface Replacement {
  /** In the shape that Claude Code takes for this tool. Absent when the result stays as it is. */
  readonly response?: unknown;
  /** Text for the model that the result has no room for. May be empty. */
  readonly context: string;
}

/** An image in a tool's result. */
export interface Found {
  /** The copy that Claude Code would send, already cut to 2000 px. */
  readonly base64?: string;
  /** The full-size original, where there is one. */
  readonly original?: ImageInput;
  readonly origin: Pick<Origin, 'way' | 'path'>;
  readonly options?: AdmitOptions;
}

/** What the code for one kind of result works with. */
export interface Handling {
  readonly call: ToolCall;
  readonly conversation: Conversation;
  readonly admit: (found: Found) => Promise<Admission>;
}

export const AS_IT_IS: Replacement = { context: '' };

export const lines = (...texts: readonly (string | false)[]): string => texts.filter(Boolean).join('\n');
