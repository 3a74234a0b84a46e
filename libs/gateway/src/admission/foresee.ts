import type { Size } from '@imagegate/imaging/light';
import type { Gate } from '../gate.ts';
import { decide } from './decide.ts';
import { openIncoming, type AdmitRequest } from './incoming-image.ts';

export interface Foresight {
  readonly outcome: 'view' | 'description' | 'untouched';
  /** Absent where the policy leaves the image alone unopened. */
  readonly original?: Size & { readonly format: string; readonly frames: number };
}

export async function foresee(gate: Gate, request: AdmitRequest): Promise<Foresight> {
  const incoming = await openIncoming(gate, request);
  if (!incoming) return { outcome: 'untouched' };
  const { kind } = decide(incoming);
  const { width, height, format, frames } = incoming.analysis.facts;
  return {
    outcome: kind === 'description' || kind === 'untouched' ? kind : 'view',
    original: { width, height, format, frames },
  };
}
