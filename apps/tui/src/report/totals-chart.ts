import { isFollowUp, totalsOf, type LedgerEntry } from '@imagegate/gateway/store';
import { dayOf } from '../stats/savings.ts';
import { grouped } from '../terminal/format.ts';
import { markup, type Markup } from './markup.ts';

/** Each series' style class, and its name in the legend. */
const SERIES = {
  alone: 'Claude Code alone',
  sent: 'Pictures and notes',
  closer: 'Closer looks',
  haiku: 'Haiku',
} as const;

type Series = keyof typeof SERIES;
type Tokens = Readonly<Record<Series, number>>;

const SPENT = ['sent', 'closer', 'haiku'] as const;

/** More days than this would push the images off the first screens. */
const MOST_DAYS = 14;

function tokensOf(entries: readonly LedgerEntry[]): Tokens {
  const { hostTokens, tokens, describerTokens } = totalsOf(entries);
  const closer = totalsOf(entries.filter(isFollowUp)).tokens;
  return { alone: hostTokens, sent: tokens - closer, closer, haiku: describerTokens };
}

const sum = (tokens: Tokens, series: readonly Series[]): number =>
  series.reduce((total, name) => total + tokens[name], 0);

const largestOf = (all: readonly Tokens[]): number =>
  Math.max(1, ...all.flatMap((tokens) => [tokens.alone, sum(tokens, SPENT)]));

function bar(label: string, tokens: Tokens, series: readonly Series[], largest: number): Markup {
  const share = (count: number) => `${((100 * count) / largest).toFixed(2)}%`;
  const parts = series.map(
    (name, index) =>
      markup`<rect class="${name}" x="${share(sum(tokens, series.slice(0, index)))}" width="${share(tokens[name])}"
        height="100%"><title>${SERIES[name]}: ${grouped(tokens[name])}</title></rect>`,
  );
  return markup`<span>${label}</span><svg role="img" aria-label="${series.map((name) => `${SERIES[name]}: ${tokens[name]} tokens. `)}">${parts}</svg>
    <span class="count">${grouped(sum(tokens, series))}</span>`;
}

function dayBars(entries: readonly LedgerEntry[]): Markup | undefined {
  const dayOfEach = entries.map(({ time }) => dayOf(time));
  const days = [...new Set(dayOfEach)].sort().slice(-MOST_DAYS);
  if (days.length < 2) return undefined;
  const all = days.map((day) => tokensOf(entries.filter((_, index) => dayOfEach[index] === day)));
  const largest = largestOf(all);
  return markup`<div class="bars days">${all.map((tokens, index) => [
    bar(days[index] ?? '', tokens, ['alone'], largest),
    bar('', tokens, SPENT, largest),
  ])}</div>`;
}

/** What Claude Code alone would have spent against what was spent, in all and for the latest days. */
export function totalsChart(entries: readonly LedgerEntry[]): Markup {
  const tokens = tokensOf(entries);
  const largest = largestOf([tokens]);
  const legend = SPENT.filter((name) => tokens[name] > 0).map(
    (name) => markup`<li class="${name}">${SERIES[name]} ${grouped(tokens[name])}</li>`,
  );
  return markup`<div class="chart"><h2>Tokens</h2>
    <div class="bars">${bar(SERIES.alone, tokens, ['alone'], largest)}${bar('With imagegate', tokens, SPENT, largest)}</div>
    <ul class="legend">${legend}</ul>${dayBars(entries)}</div>`;
}
