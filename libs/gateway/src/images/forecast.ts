import { measure, openImage, planViews } from '@imagegate/imaging';
import { hostTokens } from '@imagegate/imaging/light';
import { decidePixels } from '../admission/decide.ts';
import { viewNote } from '../notes/view-note.ts';
import { textTokens } from '../notes/wording.ts';
import type { Treatment, WayIn } from '../policy/policy.ts';
import { viewSettingsOf } from '../views/analysis.ts';
import { tokensOf } from '../views/layouts.ts';

/** What an image costs as it is, and what its pictures and note would. */
export interface ImageCost {
  readonly tokens: number;
  readonly gatedTokens: number;
}

/** Only their lengths matter. */
const ROUTE = { kind: 'tools', prefix: 'mcp__imagegate__' } as const;
const STAND_IN = { id: 'img_000000000000', frame: 1, path: undefined };

/** Prices what direct mode would decide. Renders and stores nothing. */
export async function forecast(
  bytes: Uint8Array,
  way: WayIn,
  treatment: Treatment,
  model?: string,
): Promise<ImageCost> {
  const facts = await openImage(bytes);
  const tokens = hostTokens(facts, model);
  if (treatment.mode === 'off') return { tokens, gatedTokens: tokens };
  const settings = viewSettingsOf(treatment, model);
  const analysis = { facts, settings, plan: planViews(await measure(facts), settings) };
  const decision = decidePixels({ treatment, way, options: {}, analysis, bytes: bytes.length });
  if (decision.kind !== 'whole') return { tokens, gatedTokens: tokens };
  const note = viewNote({ original: STAND_IN, analysis, route: ROUTE }, decision.selection);
  return { tokens, gatedTokens: tokensOf(decision.selection.pictures) + textTokens(note) };
}
