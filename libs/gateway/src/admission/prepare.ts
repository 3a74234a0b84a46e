import type { Gate } from '../gate.ts';
import { renderPictures } from '../pictures/render-pictures.ts';
import { decide } from './decide.ts';
import { openIncoming, type AdmitRequest } from './incoming-image.ts';

/** Measures an image and renders its whole view into the store, where `admit` then finds them. */
export async function prepare(gate: Gate, request: AdmitRequest): Promise<void> {
  const incoming = await openIncoming(gate, request);
  const decision = incoming && decide(incoming);
  if (!incoming || decision?.kind !== 'whole') return;
  const { original, analysis } = incoming;
  await renderPictures(gate, [original], decision.selection.pictures, analysis.settings.limits.bytes);
}
