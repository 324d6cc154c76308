import { groupBy } from '../../../shared/group-by.ts';
import { periodKey } from '../../../shared/periods.ts';
import { totalTokens } from '../../../shared/usage.ts';
import {
  type Grouping,
  isPeriod,
  type SessionShare,
  type Tally,
  type UnpricedModel,
  type UsageQuery,
  type UsageReport,
  type UsageRow,
} from '../../../shared/usage-report.ts';
import type { Database } from '../../stores/sqlite.ts';
import { findSession } from '../query/sessions.ts';
import { type Slice, selectSlices } from './slices.ts';
import { costliestFirst, roundDollars, tallyOf } from './sums.ts';

const COSTLIEST_SESSIONS = 10;

export function usageReport(db: Database, query: UsageQuery): UsageReport {
  const { by } = query;
  const { slices, sessionsWithoutTokens } = selectSlices(db, query);
  const total = tallyOfSlices(slices);
  const rows = [...groupBy(slices, (slice) => keyOf(slice, by))].map(([key, group]) => rowOf(key, group));
  return {
    by,
    total: {
      ...total,
      sessions: countSessions(slices),
      incomplete: total.unpricedRequests > 0,
      sessionsWithoutTokens,
      undatedRequests: tallyOfSlices(slices.filter(({ isUndated }) => isUndated)).requests,
    },
    rows: rows.sort(isPeriod(by) ? (a, b) => ((a.key ?? '') < (b.key ?? '') ? -1 : 1) : costliestFirst),
    costliestSessions: sharesOf(db, slices, COSTLIEST_SESSIONS),
    unpricedModels: unpricedModels(slices),
  };
}

/** The sessions behind one row of a report, costliest first. Without a key, those behind its total. */
export function sessionsBehind(
  db: Database,
  query: UsageQuery,
  key: string | null | undefined,
  limit: number,
): SessionShare[] {
  const { slices } = selectSlices(db, query);
  return sharesOf(db, key === undefined ? slices : slices.filter((slice) => keyOf(slice, query.by) === key), limit);
}

function keyOf(slice: Slice, by: Grouping): string | null {
  if (isPeriod(by)) return slice.at === null ? null : periodKey(by, slice.at);
  return by === 'harness' || by === 'project' ? slice.owner[by] : slice[by];
}

export function tallyOfSlices(slices: readonly Slice[]): Tally {
  return tallyOf(slices.map(({ sums }) => sums));
}

function countSessions(slices: readonly Slice[]): number {
  return new Set(slices.map(({ owner }) => owner)).size;
}

/** In the order of the ids, since that of the slices depends on which source was read first. */
function costByHarness(slices: readonly Slice[]): Record<string, number> {
  const costs = new Map<string, number>();
  for (const { owner, sums } of slices) {
    if (sums.costUsd) costs.set(owner.harness, (costs.get(owner.harness) ?? 0) + sums.costUsd);
  }
  return Object.fromEntries([...costs.keys()].sort().map((id) => [id, roundDollars(costs.get(id) ?? 0)]));
}

function rowOf(key: string | null, slices: readonly Slice[]): UsageRow {
  return { key, ...tallyOfSlices(slices), sessions: countSessions(slices), costByHarness: costByHarness(slices) };
}

function sharesOf(db: Database, slices: readonly Slice[], limit: number): SessionShare[] {
  return [...groupBy(slices, ({ owner }) => owner)]
    .map(([owner, group]) => ({ owner, tally: tallyOfSlices(group) }))
    .sort((a, b) => costliestFirst(a.tally, b.tally) || (a.owner.id < b.owner.id ? -1 : 1))
    .slice(0, limit)
    .map(({ owner: { id, harness, project }, tally }) => ({
      id,
      title: findSession(db, id)?.title ?? id,
      harness,
      project,
      ...tally,
    }));
}

function unpricedModels(slices: readonly Slice[]): UnpricedModel[] {
  const unpriced = slices.filter(({ sums }) => sums.unpricedRequests > 0);
  return [...groupBy(unpriced, ({ model }) => model)]
    .map(([model, group]) => {
      const tally = tallyOfSlices(group);
      return { model, requests: tally.unpricedRequests, tokens: totalTokens(tally) };
    })
    .sort((a, b) => b.tokens - a.tokens);
}
