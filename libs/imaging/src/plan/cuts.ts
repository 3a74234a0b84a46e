import type { Gap } from '../measure/gaps.ts';

export interface Span {
  readonly start: number;
  readonly length: number;
}

/** A cut may move this share of a span's length to reach a gap. */
const LEEWAY = 0.3;

/** The point of any gap that is nearest to `ideal`, within `least` and `most`. */
function nearestCut(gaps: readonly Gap[], ideal: number, least: number, most: number): number | undefined {
  const [nearest] = gaps
    .filter(([start, end]) => end > least && start <= most)
    // The middle of a narrow gap, and a little way into a wide one.
    .map(([start, end]) => {
      const inset = Math.min(8, Math.floor((end - start) / 2));
      return Math.max(least, Math.min(most, Math.max(start + inset, Math.min(end - inset, ideal))));
    })
    .sort((a, b) => Math.abs(a - ideal) - Math.abs(b - ideal));
  return nearest;
}

/** Covers `whole` with spans of about one length, `most` at most. They meet in a gap, or else overlap. */
export function spansOf(whole: Span, most: number, gaps: readonly Gap[], overlap: number): Span[] {
  const end = whole.start + whole.length;
  const shared = Math.floor(Math.min(overlap, most / 4));
  const spans: Span[] = [];
  let { start } = whole;
  while (end - start > most) {
    const count = Math.ceil((end - start) / most);
    const even = Math.ceil((end - start) / count);
    // No earlier than leaves the rest within the remaining spans.
    const least = Math.max(start + Math.ceil(even * (1 - LEEWAY)), count === 2 ? end - most : 0);
    const cut = nearestCut(gaps, start + even, least, start + most);
    const length = cut === undefined ? Math.min(most, even + Math.ceil(shared / 2)) : cut - start;
    spans.push({ start, length });
    start += cut === undefined ? length - shared : length;
  }
  return [...spans, { start, length: end - start }];
}
