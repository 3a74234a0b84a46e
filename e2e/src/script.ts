import type { ApiRequest } from './requests.ts';

export interface ToolCall {
  readonly name: string;
  readonly input: object;
  /** What the reply that makes this call says its request held. 185,000 makes Claude Code compact after it. */
  readonly inputTokens?: number;
}

export interface Failure {
  readonly status: number;
  readonly message?: string;
}

/** Never answers. */
export const HANG = Symbol('hang');

/** Words end the model's turn. Several calls in one reply are parallel. */
export type Reply =
  | string
  | { readonly text: string; readonly stopReason: string }
  | ToolCall
  | ToolCall[]
  | Failure
  | typeof HANG;

export type Step = Reply | ((request: ApiRequest) => Reply | Promise<Reply>);

export interface Script {
  /** The main model's replies, one a request. After the last it says "done". */
  readonly turns?: readonly Step[];
  /** The same for each subagent, under the task that `delegate` gave it. */
  readonly subagents?: Readonly<Record<string, readonly Step[]>>;
  /** Every reply to a request for Haiku. Defaults to `DESCRIPTION`. */
  readonly haiku?: Step;
  /** Sees each of the main model's requests first. A failure takes no turn from the script. */
  readonly reject?: (request: ApiRequest) => Failure | undefined | Promise<Failure | undefined>;
  /** How long the main model thinks. Claude Code writes its transcript about 100 ms late, which a real model always outlasts. */
  readonly delayMs?: number;
}

/** A `delayMs` after which the transcript holds everything that the request did. */
export const TRANSCRIPT_DELAY_MS = 300;

export const DESCRIPTION = 'Answer: a settings page with a heading, a list and a green Save button.';

export const read = (path: string, input: object = {}): ToolCall => ({
  name: 'Read',
  input: { file_path: path, ...input },
});

export const bash = (command: string): ToolCall => ({ name: 'Bash', input: { command } });

export const delegate = (task: string): ToolCall => ({
  name: 'Agent',
  input: { description: 'A task', prompt: task, subagent_type: 'general-purpose', run_in_background: false },
});
