import { createHash } from 'node:crypto';
import { PROMPT_VERSION, type Focus } from './prompt.ts';

interface Asked {
  readonly contentHash: string;
  readonly question: string;
  readonly model: string;
  readonly focus: Focus;
}

/** Names everything that a description depends on, in hex digits. */
export const descriptionKey = ({ contentHash, question, model, focus }: Asked): string =>
  createHash('sha256')
    .update(JSON.stringify([PROMPT_VERSION, contentHash, question, model, focus]))
    .digest('hex');
