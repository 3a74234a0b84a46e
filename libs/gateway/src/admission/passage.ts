import type { AdmitOptions, Admission, Conversation, Origin, View } from '../contract.ts';
import type { Base } from '../conversation/bases.ts';
import type { Gate } from '../gate.ts';
import type { Subject } from '../notes/view-note.ts';
import type { Original } from '../original.ts';
import type { Treatment } from '../policy/policy.ts';

/** One image on its way through the gate. */
export interface Passage extends Subject {
  readonly gate: Gate;
  readonly original: Original;
  readonly origin: Origin;
  readonly conversation: Conversation;
  readonly options: AdmitOptions;
  readonly treatment: Treatment;
  /** What Claude Code alone would have spent. */
  readonly hostTokens: number;
}

/** What may go in the image's place. */
export interface Answer extends Pick<Admission, 'outcome' | 'text' | 'summary'> {
  /** The pictures that reach the model; for `untouched`, the original. */
  readonly pictures: readonly View[];
  /** Whether the model then knows the whole image by sight. */
  readonly complete: boolean;
  readonly base?: Base;
  readonly describerTokens?: number;
  readonly warning?: string;
}
