import { countTokens, scaled, type Layout, type Region } from '@imagegate/imaging/light';

/** A model sees in patches of 28 px. At this factor a patch holds under two pixels, and more would show nothing new. */
const MOST_TIMES = 16;

/** Magnifying adds no detail, so it may cost only about a fifth of a screenshot's view. */
const LIMITS = { tokens: 200, edge: 1120 };

/** A small region enlarged by the largest whole factor that stays cheap. Nothing, for one too large to double. */
export function magnified(source: Region): Layout | undefined {
  for (let times = MOST_TIMES; times > 1; times--) {
    const size = scaled(source, times);
    if (countTokens(size) <= LIMITS.tokens && Math.max(size.width, size.height) <= LIMITS.edge)
      return { ...size, source };
  }
  return undefined;
}
