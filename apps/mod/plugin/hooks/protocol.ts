/** What the plugin and the worker say to each other, one JSON object a line. docs/mod.md describes it. */

/** A content block of the Messages API. */
export interface Block {
  readonly type: string;
  readonly text?: string;
  readonly source?: { readonly type?: string; readonly media_type?: string; readonly data?: string };
  readonly content?: string | readonly Block[];
  readonly tool_use_id?: string;
  readonly is_error?: boolean;
  readonly cache_control?: unknown;
}

export type Delivery = 'inline' | 'read' | 'resend';

export interface Session {
  /** The project's folder, where its policy is. */
  readonly root?: string;
  readonly cwd?: string;
  readonly sessionId?: string;
  readonly agentId?: string;
  readonly transcriptPath?: string;
  readonly model?: string;
  readonly question?: string;
}

/** An image block that Claude Code made. */
export interface Attached {
  readonly base64: string;
  /** The file that Claude Code names as its source. */
  readonly source?: string;
  /** Set when it came in this MCP tool's error result, and not from the user. */
  readonly tool?: string;
}

interface ToolUse {
  readonly tool: string;
  readonly input: unknown;
  readonly response?: unknown;
  readonly toolUseId?: string;
}

/** Both parts are absent where the result stays as it is. */
interface ToolReply {
  readonly response?: unknown;
  readonly context?: string;
}

/** Views in files that the model may open, and what to say of them. With neither, the original goes. */
export interface Saved {
  readonly paths: readonly string[];
  readonly text: string;
}

export interface Operations {
  check: { in: { path: string }; out: { version: string; summary: string } };
  tool: { in: ToolUse; out: ToolReply };
  file: { in: ToolUse; out: ToolReply };
  mention: { in: { path: string; defer?: boolean }; out: Saved & { deferred?: boolean } };
  delivery: { in: object; out: { delivery: Delivery; describes: boolean } };
  inline: { in: Attached; out: { blocks?: readonly Block[] } };
  hold: { in: Attached; out: { path?: string } };
  save: { in: Attached & { mention?: boolean }; out: Saved };
  command: { in: { args: string }; out: { text: string; isStatus?: boolean } };
}

export type Operation = keyof Operations;

export interface DescribeAsk {
  readonly model: string;
  readonly system: string;
  readonly content: readonly Block[];
  readonly maxTokens: number;
  readonly timeoutMs: number;
}

/** One line from the worker: the end of call `id`, or something it needs or has to tell on the way. */
export interface WorkerMessage {
  readonly id: number | null;
  readonly result?: unknown;
  readonly error?: string;
  /** For the user: one line an image, and warnings. */
  readonly log?: readonly string[];
  readonly warnings?: readonly string[];
  readonly ask?: number;
  readonly describe?: DescribeAsk;
}
