import { agentTranscriptPath, readPrompts } from '@imagegate/transcript';
import type { Conversation } from '../contract.ts';
import { messageOf } from '../gateway-error.ts';
import { summaryOf } from '../notes/summary.ts';
import { descriptionNote } from '../notes/view-note.ts';
import { plain, textTokens } from '../notes/wording.ts';
import { recordFailure } from '../store/failures.ts';
import { numbered, partsOf } from '../views/layouts.ts';
import type { Answer, Passage } from './passage.ts';

/** The describer's error text comes from outside, and goes into the note. */
const MAX_REASON_LENGTH = 160;

const questionOf = ({ question, transcriptPath, agentId }: Conversation): string =>
  question ?? (transcriptPath ? readPrompts(agentTranscriptPath(transcriptPath, agentId)).join('\n\n') : '');

/** A description in the image's place. When there is none to be had, what `show` gives, with the reason. */
export async function tell(passage: Passage, show: () => Promise<Answer>): Promise<Answer> {
  const { gate, original, origin, conversation, survey, options, treatment, hostTokens } = passage;
  const region = options.part ? numbered(partsOf(survey), options.part, 'part').source : undefined;
  try {
    const { describeOriginal } = await import('../description/describe-original.ts');
    const { wrapped, covered, describerTokens } = await describeOriginal(gate, original, {
      question: questionOf(conversation),
      region,
      signal: options.signal,
    });
    const text = `${descriptionNote(passage, covered, treatment.mode === 'auto')}\n${wrapped}`;
    const summary = summaryOf(survey.facts, 'description', hostTokens, textTokens(text));
    return { outcome: 'description', pictures: [], text, summary, complete: false, describerTokens };
  } catch (error) {
    const reason = plain(messageOf(error))
      .slice(0, MAX_REASON_LENGTH)
      .replace(/[<>[\]]/g, '')
      .replace(/\.$/, '');
    recordFailure(gate.store, {
      frontend: origin.frontend ?? 'sdk',
      stage: 'describer',
      message: messageOf(error),
    });
    const shown = await show();
    const warning = `The image is shown because describing it failed: ${reason}.`;
    return { ...shown, text: [shown.text, `[imagegate: ${warning}]`].filter(Boolean).join('\n'), warning };
  }
}
