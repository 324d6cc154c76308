import type { InferRequestType } from 'hono/client';
import { daysBetween, periodKey, periodStart, timeOfKey } from '../../shared/periods.ts';
import { baseName } from '../../shared/text.ts';
import { GROUPINGS, type Grouping, isPeriod, type UsageReport } from '../../shared/usage-report.ts';
import { NOT_RECORDED } from '../../shared/usage-wording.ts';
import type { api } from '../api/client.ts';
import { useOverview } from '../api/overview.ts';
import type { Params } from '../app/address.ts';
import { daysAgo } from '../sessions/dates.ts';
import { formatDate } from '../ui/format-date.ts';

export type PageQuery = InferRequestType<typeof api.usage.$post>['json'];

export const RANGES = [
  ['1', 'Today'],
  ['7', '7 days'],
  ['30', '30 days'],
  ['365', 'Year'],
  ['all', 'All'],
] as const;

/** A stray date, such as 1970, must not make thousands of empty bars. */
const MOST_BARS = 1500;
/** From here on, a gap between bars would be wider than the bars. */
export const DENSE_BARS = 120;

/** The preset that the address stands for. Undefined for dates that the user typed. */
export function rangeOf({ days, since, until }: Params): (typeof RANGES)[number][0] | undefined {
  return since || until ? undefined : (RANGES.find(([range]) => range === days)?.[0] ?? 'all');
}

export function pageQuery(params: Params, now: number): PageQuery {
  const { harness, project, branch, model } = params;
  const range = rangeOf(params);
  const [since, until] =
    range && range !== 'all' ? [daysAgo(now, Number(range) - 1), daysAgo(now, 0)] : [params.since, params.until];
  const by = GROUPINGS.find((grouping) => grouping === params.by) ?? (since && since === until ? 'hour' : 'day');
  return { by, since, until, harness, project, branch, model, sessions: params.sessions?.split(',') };
}

export function isShortRange({ since, until }: PageQuery): boolean {
  return since !== undefined && until !== undefined && daysBetween(since, until) < 7;
}

/** For when the user has not chosen: the finest period whose bars stay wide enough to click. */
export function fittingPeriod({ by, rows }: UsageReport, { since, until }: PageQuery): Grouping {
  const dated = rows.flatMap(({ key }) => key ?? []);
  const [first, last] = [since ?? dated[0], until ?? dated.at(-1)];
  const days = by === 'day' && first && last ? daysBetween(first, last) : 0;
  return days > DENSE_BARS * 7 ? 'month' : days > DENSE_BARS ? 'week' : by;
}

/** The keys to draw: for periods, those without usage too, so that time runs evenly. */
export function chartKeys({ by, rows }: UsageReport, { since, until }: PageQuery): (string | null)[] {
  const used = rows.map(({ key }) => key);
  const dated = used.filter((key) => key !== null);
  const [first, last] = [since ?? dated[0], dated.at(-1)];
  if (!isPeriod(by) || !first || !last) return used;
  const end = until ? periodStart('day', timeOfKey(until), 1) - 1 : timeOfKey(last);
  const keys = new Set(dated);
  for (let time = periodStart(by, timeOfKey(first)); time <= end; time = periodStart(by, time, 1)) {
    if (keys.add(periodKey(by, time)).size > MOST_BARS) return used;
  }
  return [...used.filter((key) => key === null), ...[...keys].sort()];
}

const DATE_PARTS = {
  hour: [
    { hour: '2-digit', minute: '2-digit' },
    { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' },
  ],
  day: [
    { month: 'short', day: 'numeric' },
    { weekday: 'short', month: 'short', day: 'numeric', year: 'numeric' },
  ],
  week: [
    { month: 'short', day: 'numeric' },
    { month: 'short', day: 'numeric', year: 'numeric' },
  ],
  month: [
    { month: 'short', year: 'numeric' },
    { month: 'long', year: 'numeric' },
  ],
} as const;

export type KeyNamer = (key: string | null, form?: 'short' | 'short-with-year') => string;

export function useKeyNamer(by: Grouping): KeyNamer {
  const overview = useOverview().data;
  return (key, form) => {
    if (key === null) return NOT_RECORDED;
    if (by === 'harness') return overview?.harnesses.find(({ id }) => id === key)?.name ?? key;
    if (by === 'project') return overview?.projects.find(({ path }) => path === key)?.name ?? baseName(key);
    if (!isPeriod(by)) return key;
    const date = formatDate(timeOfKey(key), {
      ...DATE_PARTS[by][form ? 0 : 1],
      ...(form === 'short-with-year' && { year: 'numeric' }),
      hourCycle: 'h23',
    });
    return by === 'week' && !form ? `Week of ${date}` : date;
  };
}
