import { measure, openPicture, planViews } from '@imagegate/imaging';
import { hostTokens, ImageError } from '@imagegate/imaging/light';
import type { PastImage } from '@imagegate/transcript/rewrite';
import type { Origin } from '../contract.ts';
import { viewNote } from '../notes/view-note.ts';
import { textTokens } from '../notes/wording.ts';
import type { Policy, Treatment } from '../policy/policy.ts';
import { treatmentOf } from '../policy/treatment.ts';
import { keyOf } from '../store/digest.ts';
import { layoutsOf, select, tokensOf } from '../views/layouts.ts';
import { lookOf } from '../views/survey.ts';

/** What an image cost, and what its views and note would have. */
export interface Weight {
  readonly tokens: number;
  readonly gatedTokens: number;
}

/** Only its length matters. */
const STAND_IN = { id: 'img_000000000000', frame: 1 };

export function originOf({ way, tool, path }: PastImage): Origin {
  if (way !== 'tool') return { way };
  if (tool?.startsWith('mcp__')) return { way: 'mcp', tool };
  return { way: tool === 'Bash' ? 'bash' : 'read', tool, path };
}

async function weigh(data: string, treatment: Treatment, model: string | undefined): Promise<Weight> {
  const facts = await openPicture(Buffer.from(data, 'base64'));
  const tokens = hostTokens(facts, model);
  if (treatment.mode === 'off') return { tokens, gatedTokens: tokens };
  const look = lookOf(treatment, model);
  const survey = { facts, look, plan: planViews(await measure(facts), look) };
  const selection = select(survey, treatment.imageTokens);
  const layouts = layoutsOf(selection);
  const untouched = layouts.every(({ width, height }) => width === facts.width && height === facts.height);
  const note = untouched ? '' : viewNote({ original: STAND_IN, survey, route: { kind: 'tools' } }, selection);
  return { tokens, gatedTokens: tokensOf(layouts) + textTokens(note) };
}

/** Weighs images under `policy`, each distinct one once. One that doesn't decode has no weight. */
export function scalesFor(policy: Policy, cwd: string) {
  const known = new Map<string, Weight | undefined>();
  // Someone who has turned the gate off is asking what turning it on would do.
  const active: Policy = { ...policy, mode: 'direct' };
  return async (image: PastImage, model: string | undefined): Promise<Weight | undefined> => {
    const treatment = treatmentOf(active, originOf(image), cwd);
    const key = keyOf(image.data, treatment, model);
    if (known.has(key)) return known.get(key);
    const weight = await weigh(image.data, treatment, model).catch((error: unknown) => {
      if (error instanceof ImageError) return undefined;
      throw error;
    });
    known.set(key, weight);
    return weight;
  };
}
