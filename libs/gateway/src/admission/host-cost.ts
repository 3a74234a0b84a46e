import { hostTokens, viewLimits } from '@imagegate/imaging/light';
import type { Origin } from '../contract.ts';
import type { Facts } from '../views/survey.ts';

const HOST_FORMATS = new Set(['png', 'jpeg', 'webp', 'gif']);

/** Claude Code leaves out an `@` file that is larger. */
const MENTION_BYTES = 256 * 1024;

export interface Cost {
  readonly tokens: number;
  readonly bytes: number;
}

export const NO_COST: Cost = { tokens: 0, bytes: 0 };

/** What Claude Code alone would have sent: nothing, for an image that it refuses or leaves out. */
export function hostCost(facts: Facts, bytes: number, origin: Origin, model: string | undefined): Cost {
  if (!HOST_FORMATS.has(facts.format) || (origin.way === 'mention' && bytes > MENTION_BYTES)) return NO_COST;
  return { tokens: hostTokens(facts, model), bytes: origin.hostBytes ?? Math.min(bytes, viewLimits().bytes) };
}
