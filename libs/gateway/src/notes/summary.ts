import type { Size } from '@imagegate/imaging/light';
import type { Picture } from '../contract.ts';
import { tokensOf } from '../views/layouts.ts';
import type { Analysis } from '../views/analysis.ts';
import { factorOf } from './wording.ts';

const dimensions = ({ width, height }: Size): string => `${width}×${height}`;

// Not `toLocaleString`, whose first call costs a cached image a tenth of its time.
const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

const costText = (before: number, after: number): string =>
  `${before > 0 ? `~${grouped(before)} → ` : ''}${grouped(after)} tokens`;

/** The user's line for an image that became `what`. */
export const summaryOf = (size: Size, what: string, hostTokens: number, tokens: number): string =>
  `${dimensions(size)} → ${what} (${costText(hostTokens, tokens)})`;

export const untouchedSummary = (size: Size, tokens: number): string =>
  `${dimensions(size)} untouched (${costText(0, tokens)})`;

export function viewSummary(
  { facts, plan }: Analysis,
  views: readonly Picture[],
  hostTokens: number,
): string {
  const [first, second] = views;
  const text = plan.textSize?.original;
  const [main] = first?.parts ?? [];
  const shown = main && text && text / factorOf({ ...main.at, source: main.source });
  const shrunk = text && shown ? `text ${Math.round(text)} → ${Math.round(shown)} px, ` : '';
  const what = first && !second ? dimensions(first) : `${views.length} views`;
  return `${dimensions(facts)} → ${what} (${shrunk}${costText(hostTokens, tokensOf(views))})`;
}
