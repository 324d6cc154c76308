import { formatCount, formatDollars, plural, UNKNOWN } from './format.ts';
import type { PriceTable } from './prices.ts';
import type { TotalCheck } from './session-usage.ts';
import type { Grouping, Tally, UsageReport } from './usage-report.ts';

export const ESTIMATE_NOTE = 'Costs are estimates at API prices. On a subscription, you pay something else.';

export const GROUPING_NAMES = {
  hour: 'Hour',
  day: 'Day',
  week: 'Week',
  month: 'Month',
  harness: 'Harness',
  project: 'Project',
  branch: 'Branch',
  model: 'Model',
} satisfies Record<Grouping, string>;

export const NOT_RECORDED = 'Not recorded';

/** Only the whole reads as 100%, and only nothing as 0%. */
export function formatShare(share: number | null): string {
  if (share === null || Number.isNaN(share)) return UNKNOWN;
  if (share > 0 && share < 0.005) return '<1%';
  return share < 1 && share >= 0.995 ? '>99%' : `${Math.round(share * 100)}%`;
}

/** A lower bound ends in a plus, as a cost's does. */
export function formatRequests({ requests, uncountedSums }: Pick<Tally, 'requests' | 'uncountedSums'>): string {
  return `${formatCount(requests)}${uncountedSums > 0 ? '+' : ''}`;
}

export function unpricedNote({ total, unpricedModels }: Pick<UsageReport, 'total' | 'unpricedModels'>): string {
  const names = unpricedModels.slice(0, 5).map(({ model }) => model ?? 'an unnamed model');
  if (unpricedModels.length > names.length) names.push(`${unpricedModels.length - names.length} more`);
  const listed = [names.slice(0, -1).join(', '), names.at(-1)].filter(Boolean).join(' or ');
  return `The cost is incomplete: there is no price for ${listed} (${plural(total.unpricedRequests, 'request')}).`;
}

/** What a total leaves out or cannot vouch for, apart from missing prices. */
export function totalNotes({ total }: Pick<UsageReport, 'total'>): string[] {
  const { sessionsWithoutTokens, inexactRequests, undatedRequests, recordedCostUsd, recordedRequests } = total;
  return [
    sessionsWithoutTokens > 0 && `Left out: ${plural(sessionsWithoutTokens, 'session')} with no tokens recorded.`,
    inexactRequests > 0 && `The stores give inexact counts for ${plural(inexactRequests, 'request')}.`,
    undatedRequests > 0 && `Counted at their session's start: ${plural(undatedRequests, 'request')} with no time.`,
    recordedCostUsd !== null &&
      `Harnesses recorded a cost of their own for ${formatCount(recordedRequests)} of ${total.uncountedSums > 0 ? 'at least ' : ''}${plural(total.requests, 'request')}: ${formatDollars(recordedCostUsd)}.`,
  ].filter((note) => note !== false);
}

export function priceTableNote({ version, date }: PriceTable): string {
  return date ? `The price table is dated ${date}.` : `The date of the price table (version ${version}) is unknown.`;
}

const VERDICTS = {
  'adds-up': 'adds up',
  differs: 'differs',
  'no-total': 'no total stated',
  partial: 'not checked',
  'no-tokens': 'no tokens recorded',
} satisfies Record<TotalCheck['verdict'], string>;

export function describeVerdict({ verdict, difference }: TotalCheck): string {
  if (verdict !== 'differs') return VERDICTS[verdict];
  return difference ? `differs by ${plural(Math.abs(difference), 'token')}` : 'differs in the kinds of token';
}
