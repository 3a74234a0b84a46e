import { messageOf } from '../gateway-error.ts';
import { summaryOf } from '../notes/summary.ts';
import { descriptionNote } from '../notes/view-note.ts';
import { plain, textTokens } from '../notes/wording.ts';
import { NO_PICTURES } from '../pictures/render-pictures.ts';
import { describedRecordingNote } from '../recordings/recording-note.ts';
import { recordFailure } from '../store/failures.ts';
import { numbered, partsOf } from '../views/layouts.ts';
import type { IncomingImage } from './incoming-image.ts';
import type { Presentation } from './presentation.ts';

/** The describer's error text comes from outside, and goes into the note. */
const MAX_REASON_LENGTH = 160;

/** A description in the image's place. When there is none to be had, what `show` gives, with the reason. */
export async function describeInstead(
  incoming: IncomingImage,
  show: () => Promise<Presentation>,
): Promise<Presentation> {
  const { gate, original, origin, conversation, analysis, options, treatment, hostCost } = incoming;
  const region = options.part ? numbered(partsOf(analysis), options.part, 'part').source : undefined;
  try {
    const { describeOriginal } = await import('../description/describe-original.ts');
    const { wrapped, covered, describerTokens } = await describeOriginal(gate, original, {
      question: conversation.question ?? gate.host.readQuestion(conversation),
      region,
      signal: options.signal,
    });
    const note = incoming.footage
      ? describedRecordingNote(incoming, incoming.footage)
      : descriptionNote(incoming, covered, treatment.mode === 'auto');
    const text = `${note}\n${wrapped}`;
    const summary = summaryOf(analysis.facts, 'description', hostCost.tokens, textTokens(text));
    return { outcome: 'description', ...NO_PICTURES, text, summary, complete: false, describerTokens };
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
