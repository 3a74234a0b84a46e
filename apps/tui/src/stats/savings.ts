import { totalsOf, type LedgerEntry, type Totals } from '@imagegate/gateway/store';
import { byteSize, counted, grouped, percent } from '../terminal/format.ts';

export interface Group extends Totals {
  readonly name: string;
}

export interface Savings {
  readonly total: Totals;
  readonly byDay: readonly Group[];
  readonly byProject: readonly Group[];
  readonly byWay: readonly Group[];
}

/** The user's own calendar day, as YYYY-MM-DD. */
export function dayOf(time: number): string {
  const date = new Date(time);
  return new Date(time - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The midnight that starts a span of `days` ending today. */
export function startOfSpan(days: number, now = Date.now()): number {
  const today = new Date(now);
  return Math.max(
    0,
    new Date(today.getFullYear(), today.getMonth(), today.getDate() - days + 1).getTime() || 0,
  );
}

function groupsOf(entries: readonly LedgerEntry[], nameOf: (entry: LedgerEntry) => string): Group[] {
  const groups = new Map<string, LedgerEntry[]>();
  for (const entry of entries) {
    const name = nameOf(entry);
    if (!groups.get(name)?.push(entry)) groups.set(name, [entry]);
  }
  return [...groups].map(([name, members]) => ({ name, ...totalsOf(members) }));
}

const largestFirst = (groups: Group[]): Group[] => groups.sort((a, b) => b.savedTokens - a.savedTokens);

/** Zooms and the like are shown apart, so that their cost is not read as a way in's. */
const wayOf = (entry: LedgerEntry): string => (totalsOf([entry]).images > 0 ? entry.way : 'closer looks');

export const savingsOf = (entries: readonly LedgerEntry[]): Savings => ({
  total: totalsOf(entries),
  byDay: groupsOf(entries, (entry) => dayOf(entry.time)).sort((a, b) => a.name.localeCompare(b.name)),
  byProject: largestFirst(groupsOf(entries, (entry) => entry.project)),
  byWay: largestFirst(groupsOf(entries, wayOf)),
});

export function headline({ images, hostTokens, savedTokens, savedBytes }: Totals): string {
  const share = hostTokens > 0 ? ` (${percent(Math.abs(savedTokens), hostTokens)})` : '';
  const tokens = `${grouped(Math.abs(savedTokens))} tokens ${savedTokens < 0 ? 'more' : 'saved'}${share}`;
  return `${counted(images, 'image')}: ${tokens}, ${byteSize(Math.abs(savedBytes))} ${savedBytes < 0 ? 'more' : 'less'} to upload`;
}
