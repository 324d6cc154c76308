import { type ModelRequest, subtractTokens, totalTokens } from '../../../shared/usage.ts';
import { sql } from '../../stores/sqlite.ts';
import { renewPages } from '../pages.ts';
import { notePricing } from '../usage/pricings.ts';
import { renewQuarterSums } from '../usage/quarter-sums.ts';
import type { Holders } from './ancestry.ts';
import { isVersion, type LinkRow, type LinkScope } from './rows.ts';

/** The ways in which another session's row is the same as ours. Each is a query of its own, so that it uses its index. */
const SAME_KEY = {
  events: ['theirs.key = events.key'],
  requests: ['theirs.key IN (requests.key, requests.alias)', 'theirs.alias IN (requests.key, requests.alias)'],
};

function heldElsewhere(table: keyof typeof SAME_KEY): string {
  const theirs = `SELECT 1 FROM ${table} AS theirs WHERE theirs.session IN (SELECT value FROM json_each(:holders))`;
  return SAME_KEY[table].map((same) => `EXISTS (${theirs} AND ${same})`).join(' OR ');
}

/** Marks the history that a session copied from its ancestors, so that each event and request counts once. */
export function markInherited(scope: LinkScope, row: LinkRow, { later, ancestors, sharesKeys }: Holders): boolean {
  // Without a parent, now or at the last link, nothing is marked and nothing is to be.
  if (ancestors.length === 0 && row.parentId === null && !isVersion(row)) return false;
  const { db, revision } = scope;
  const withSameKeys = sharesKeys ? [...later, ...ancestors] : later;
  const values = { session: row.n, holders: JSON.stringify(withSameKeys.map(({ n }) => n)) };
  // Where the named parent is nowhere to be found, the copy is the only record and counts as the session's own.
  const hasNamedParent = ancestors.some(
    (each) => each.id === row.statedParent || (isVersion(each) && each.namedParent === row.statedParent),
  );
  const marked = hasNamedParent ? 'copied' : '0';
  const inheritedIn = (table: keyof typeof SAME_KEY): string =>
    withSameKeys.length > 0 ? `(${marked} OR ${heldElsewhere(table)})` : marked;
  const changedSeqs = sql<number>(
    db,
    `UPDATE events SET inherited = NOT inherited, revision = :revision
     WHERE session = :session AND inherited != ${inheritedIn('events')} RETURNING seq`,
  )
    .pluck()
    .all({ ...values, revision });
  const requests = sql(
    db,
    `UPDATE requests SET inherited = NOT inherited
     WHERE session = :session AND running IS NULL AND inherited != ${inheritedIn('requests')}`,
  ).run(values);
  const runningFigures = settleRunningFigures(scope, row, [...later, ...ancestors]);
  if (requests.changes + runningFigures.length > 0) renewQuarterSums(db, row.n);
  renewPages(db, row.n, [...changedSeqs, ...runningFigures]);
  return changedSeqs.length > 0;
}

/** Returns the places of those that the session has. */
function settleRunningFigures({ db, pricer }: LinkScope, row: LinkRow, ancestors: readonly LinkRow[]): number[] {
  type Running = { key: string; seq: number; running: string };
  const figures = sql<Running>(db, 'SELECT key, seq, running FROM requests WHERE session = ? AND running IS NOT NULL');
  const figure = sql<Running>(db, 'SELECT running FROM requests WHERE session = ? AND key = ? AND running IS NOT NULL');
  const stored = figures.all(row.n);
  for (const { key, running } of stored) {
    notePricing(db, pricer.stamp);
    const stated: ModelRequest = JSON.parse(running);
    const theirs = ancestors.map(({ n }) => figure.get(n, key)).find((found) => found !== undefined);
    const own = theirs ? less(stated, JSON.parse(theirs.running)) : stated;
    sql(
      db,
      `UPDATE requests SET (input, output, cache_read, cache_write, cache_write_1h, cost, recorded_cost, inherited) =
         (?, ?, ?, ?, ?, ?, ?, ?) WHERE session = ? AND key = ?`,
    ).run(
      [own.input, own.output, own.cacheRead, own.cacheWrite, own.cacheWrite1h, pricer.cost(own), own.recordedCostUsd],
      [theirs && totalTokens(own) === 0 ? 1 : 0, row.n, key],
    );
  }
  return stored.map(({ seq }) => seq);
}

function less(own: ModelRequest, theirs: ModelRequest): ModelRequest {
  return {
    ...own,
    ...subtractTokens(own, theirs),
    cacheWrite1h: own.cacheWrite1h && Math.max(0, own.cacheWrite1h - (theirs.cacheWrite1h ?? 0)),
    recordedCostUsd: own.recordedCostUsd && Math.max(0, own.recordedCostUsd - (theirs.recordedCostUsd ?? 0)),
  };
}
