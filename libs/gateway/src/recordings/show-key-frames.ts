import type { Showable } from '../admission/incoming-image.ts';
import type { Presentation } from '../admission/presentation.ts';
import { summaryOf } from '../notes/summary.ts';
import { tokensOf } from '../views/layouts.ts';
import type { KeyFrames } from './plan-key-frames.ts';
import { lengthText, recordingNote } from './recording-note.ts';
import { renderKeyFrames } from './render-key-frames.ts';

export async function showKeyFrames(image: Showable, keyFrames: KeyFrames): Promise<Presentation> {
  const { gate, original, analysis, hostCost } = image;
  const { footage, shown, layouts } = keyFrames;
  const what = `${shown.length} key frame${shown.length === 1 ? '' : 's'} of ${lengthText(footage)}`;
  return {
    outcome: 'view',
    ...(await renderKeyFrames(gate, original, keyFrames, analysis.settings.limits.bytes)),
    text: recordingNote(image, keyFrames),
    summary: summaryOf(analysis.facts, what, hostCost.tokens, tokensOf(layouts)),
    // No later image is told as a change to a recording.
    complete: false,
  };
}
