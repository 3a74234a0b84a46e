import type { InlineReplacement } from './inline/rewrite.ts';
import type { SentRecord } from './inline/sent-record.ts';
import type { HostNote } from './pastes/host-note.ts';
import type { Connection } from './worker/connection.ts';
import type { Block, ScreenPicture, Saved } from './worker/protocol.ts';

/** An image that has entered the conversation, and is gated when a request first carries it. */
export interface PendingImage {
  readonly print: string;
  /** The words of its prompt. */
  readonly question?: string;
  readonly agentId?: string;
  readonly untouched?: boolean;
  /** For an image in an MCP tool's error result. */
  readonly call?: { readonly tool?: string; readonly id?: string };
  /** For a file that is gated already, and is in the conversation as an order to Read its views. */
  readonly replacement?: InlineReplacement;
  note?: HostNote;
  source?: string;
}

/** One image of the prompt whose notes are yet to come. */
export interface Paste {
  readonly block: Block;
  readonly image: PendingImage;
  readonly name: string | undefined;
  readonly route:
    | { readonly kind: 'inline' | 'untouched' }
    /** Its block was dropped, once this copy of it was saved. */
    | { readonly kind: 'read'; readonly copy: string }
    /** Its block was dropped, and the prompt mentions the view that this note is on. */
    | { readonly kind: 'resent'; readonly note: string };
}

/** All that the plugin remembers from one event to the next. */
export interface ModState {
  /** The topics of the lines that the user has been shown. */
  readonly logged: Set<string>;
  readonly worker: {
    connection?: Promise<Connection>;
    lastId: number;
    /** The model that last answered in each subagent. */
    readonly agentModels: Map<string, string>;
    /** The system prompts of the describer, by which its requests are known. */
    readonly describerPrompts: Set<string>;
  };
  readonly prompt: {
    /** Set by `/imagegate original`, until a prompt has entered. */
    untouched: boolean;
    /** The words of the latest prompt, by agent; the main conversation's are under the empty string. */
    readonly words: Map<string, string>;
  };
  readonly files: {
    /** Those that the user dragged in or mentioned. */
    readonly attached: Set<string>;
    /** Those that were too large to attach untouched. Their next Read goes untouched instead. */
    readonly untouched: Set<string>;
  };
  readonly mentions: {
    /** The paths that wait for their prompt to be described, by the placeholder that stands for each. */
    readonly undescribed: Map<string, string>;
  };
  readonly pastes: {
    /** The file names of the latest submission's images, where they have one. */
    names: readonly (string | undefined)[];
    awaitingNotes: readonly Paste[];
    /** Made while a turn runs. Each joins that turn, or starts the next as an ordinary prompt. */
    readonly queued: Set<PendingImage>;
    /** The views that `resend` put in the input, by the print of the paste that each stands for. */
    readonly offered: Map<string, Saved>;
  };
  readonly inline: {
    readonly pending: Set<PendingImage>;
    /** Requests may overlap, and each must find the earlier ones' images settled. */
    settling: Promise<unknown>;
    record?: { readonly transcriptPath: string; readonly loading: Promise<SentRecord> };
    /** What the session has shown of its requests, for a guard or a provider that can't be told in advance. */
    readonly requests: { seen: boolean; hidden: boolean; signed: boolean };
  };
  /** What `/imagegate show` draws, by the text of its answer. */
  readonly drawings: Map<string, readonly ScreenPicture[]>;
}

export const createState = (): ModState => ({
  logged: new Set(),
  worker: { lastId: 0, agentModels: new Map(), describerPrompts: new Set() },
  prompt: { untouched: false, words: new Map() },
  files: { attached: new Set(), untouched: new Set() },
  mentions: { undescribed: new Map() },
  pastes: { names: [], awaitingNotes: [], queued: new Set(), offered: new Map() },
  inline: {
    pending: new Set(),
    settling: Promise.resolve(),
    requests: { seen: false, hidden: false, signed: false },
  },
  drawings: new Map(),
});
