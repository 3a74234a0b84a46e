import { partAlone, type ViewLimits } from '@imagegate/imaging/light';
import type { CallOptions, View } from '../contract.ts';
import type { Gate } from '../gate.ts';
import type { Original } from '../original.ts';
import { textPixels } from '../policy/defaults.ts';
import { examine } from './examine.ts';
import { mayBeRecording } from './open-recording.ts';
import { planKeyFrames } from './plan-key-frames.ts';
import { renderKeyFrames } from './render-key-frames.ts';

/** The describer's tokens are cheap: this leaves a dozen screens as sharp as it takes them. */
const CEILING = 20_000;

/** Makes the views that a describer gets of a whole recording, each with its time. Nothing, for anything else. */
export async function keyFramesToDescribe(
  gate: Gate,
  original: Original,
  limits: ViewLimits,
  options: CallOptions,
): Promise<(() => Promise<(View & { seconds: number })[]>) | undefined> {
  if (!mayBeRecording(original)) return undefined;
  const settings = {
    textSize: textPixels('exact'),
    maxEdge: null,
    trim: false,
    imageTokens: CEILING,
    limits,
  };
  const { analysis, footage } = await examine(gate, original, settings, options);
  if (!footage) return undefined;
  return async () => {
    const keyFrames = planKeyFrames(footage, analysis, CEILING);
    const layouts = keyFrames.layouts.flatMap(({ parts }) => parts.map(partAlone));
    const { views } = await renderKeyFrames(
      { ...gate, withViews: true },
      original,
      { ...keyFrames, layouts },
      limits.bytes,
    );
    return views.map((view, at) => ({ ...view, seconds: keyFrames.shown[at]!.moment.seconds }));
  };
}
