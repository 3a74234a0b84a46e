import { sniffFormat } from '@imagegate/imaging/light';
import type { AdmitOptions, Conversation, ImageInput, Origin } from '../contract.ts';
import type { Gate } from '../gate.ts';
import { NO_COST, type Cost } from '../host.ts';
import type { Subject } from '../notes/view-note.ts';
import { loadOriginal, type Original } from '../original.ts';
import { isOwnPicture } from '../pictures/render-pictures.ts';
import { treatmentOf } from '../policy/treatment.ts';
import { examine } from '../recordings/examine.ts';
import { viewSettingsOf } from '../views/analysis.ts';
import type { Circumstances } from './decide.ts';

export interface AdmitRequest {
  readonly image: ImageInput;
  readonly origin: Origin;
  readonly conversation: Conversation;
  readonly options: AdmitOptions;
}

/** What showing an image takes, in a conversation or outside one. */
export interface Showable extends Subject {
  readonly gate: Gate;
  readonly original: Original;
  readonly conversation: Conversation;
  /** What the host would have sent by itself. */
  readonly hostCost: Cost;
}

/** One image on its way through the gate. */
export interface IncomingImage extends Showable, Circumstances {
  readonly origin: Origin;
}

/** Reads and measures an image. Nothing, for one that the gate leaves alone. */
export async function openIncoming(gate: Gate, request: AdmitRequest): Promise<IncomingImage | undefined> {
  const { image, conversation, options } = request;
  const { host, store } = gate;
  const origin = {
    ...request.origin,
    path: request.origin.path ?? ('path' in image ? image.path : undefined),
  };
  const treatment = treatmentOf(gate.policy, origin, gate.cwd);
  if (treatment.mode === 'off' || host.isOwnTool(origin.tool ?? '')) return undefined;

  const original = await loadOriginal(gate, image, options.frame ?? (options.part ? 1 : undefined));
  if (!options.svg && sniffFormat(original.bytes) === 'svg') return undefined;
  const settings = viewSettingsOf(treatment, conversation.model, options.maxBytes);
  const { analysis, footage } = await examine(gate, original, settings, options);
  const bytes = original.size;
  return {
    gate,
    original,
    origin,
    conversation,
    options,
    treatment,
    analysis,
    footage,
    bytes,
    way: origin.way,
    isOwnPicture: isOwnPicture(store, original),
    route: host.findRoute(store, original, origin, conversation),
    name: origin.way === 'mention' ? origin.path : undefined,
    hostCost: options.part ? NO_COST : host.costOf(analysis.facts, bytes, origin, conversation.model),
  };
}
