import type { Layout, Selection } from '@imagegate/imaging';
import { countTokens } from '@imagegate/imaging/light';
import type { AdmitOptions } from '../contract.ts';
import type { Delta } from '../conversation/find-delta.ts';
import type { Treatment, WayIn } from '../policy/policy.ts';
import type { Footage } from '../recordings/examine.ts';
import { planKeyFrames, type KeyFrames } from '../recordings/plan-key-frames.ts';
import type { Analysis } from '../views/analysis.ts';
import { isWholeOriginal, numbered, partsOf, select } from '../views/layouts.ts';

/** All that a decision rests on. */
export interface Circumstances {
  readonly treatment: Treatment;
  readonly way: WayIn;
  readonly options: AdmitOptions;
  readonly analysis: Analysis;
  /** The original's length. */
  readonly bytes: number;
  /** What happens in it, if it is a recording that is wanted whole. */
  readonly footage?: Footage | undefined;
  /** Whether the gate itself made this image. */
  readonly isOwnPicture?: boolean;
  /** How it differs from an image that the model holds. */
  readonly delta?: Delta | undefined;
  /** Whether showing it would take the conversation past its budget. */
  readonly overBudget?: boolean;
}

export type PixelDecision =
  | { readonly kind: 'untouched' }
  | { readonly kind: 'whole'; readonly selection: Selection }
  | { readonly kind: 'part'; readonly layout: Layout; readonly label: string }
  | { readonly kind: 'key-frames'; readonly keyFrames: KeyFrames }
  | { readonly kind: 'delta'; readonly delta: Delta };

/** A description comes with what goes in its place if there is none to be had. */
export type Decision = PixelDecision | { readonly kind: 'description'; readonly otherwise: PixelDecision };

/** The user chose to show these, so they go whole, and `auto` never takes their pixels away. */
const isFromUser = (way: WayIn): boolean => way === 'paste' || way === 'mention';

/** Whether looking for a `delta` could alter the decision. */
export const mayBeDelta = ({ treatment, way, options, footage }: Circumstances): boolean =>
  treatment.deltas && !footage && !options.whole && !options.part && !isFromUser(way);

const canGoAsItIs = ({ bytes, analysis: { facts, settings } }: Circumstances): boolean =>
  facts.safe &&
  bytes <= settings.limits.bytes &&
  Math.max(facts.width, facts.height) <= settings.limits.edge &&
  countTokens(facts) <= settings.limits.tokens;

/** The fewest pixels that tell the model all it doesn't know yet: what direct mode does. */
export function decidePixels(circumstances: Circumstances): PixelDecision {
  const { treatment, options, analysis, footage, isOwnPicture, delta } = circumstances;
  if (options.part) {
    const parts = partsOf(analysis);
    const layout = numbered(parts, options.part, 'part');
    return { kind: 'part', layout, label: `part ${options.part} of ${parts.length}` };
  }
  if (footage)
    return {
      kind: 'key-frames',
      keyFrames: planKeyFrames(footage, analysis, treatment.imageTokens, options.single),
    };
  if (delta && mayBeDelta(circumstances)) return { kind: 'delta', delta };
  const selection = select(analysis, options.single);
  return canGoAsItIs(circumstances) && (isOwnPicture || isWholeOriginal(analysis, selection))
    ? { kind: 'untouched' }
    : { kind: 'whole', selection };
}

/** What happens to an image, by every way in and in every forecast. One whose mode is `off` is never opened. Pure. */
export function decide(circumstances: Circumstances): Decision {
  const { treatment, way, overBudget } = circumstances;
  const pixels = decidePixels(circumstances);
  const described =
    treatment.mode === 'proxy' || (treatment.mode === 'auto' && overBudget && !isFromUser(way));
  return described ? { kind: 'description', otherwise: pixels } : pixels;
}
