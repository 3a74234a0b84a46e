import { hostTokens, NO_COST, viewLimits, type Host } from '@imagegate/gateway';

const HOST_FORMATS = new Set(['png', 'jpeg', 'webp', 'gif']);

/** Claude Code leaves out an `@` file that is larger. */
export const MENTION_BYTES = 256 * 1024;

/** What Claude Code alone would have sent: nothing, for an image that it refuses or leaves out. */
export const hostCost: Host['costOf'] = (facts, bytes, origin, model) =>
  !HOST_FORMATS.has(facts.format) ||
  origin.hostBytes === 0 ||
  (origin.way === 'mention' && bytes > MENTION_BYTES)
    ? NO_COST
    : { tokens: hostTokens(facts, model), bytes: origin.hostBytes ?? Math.min(bytes, viewLimits().bytes) };
