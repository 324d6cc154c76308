import { sql } from '../../stores/sqlite.ts';
import { renewPages } from '../pages.ts';
import { renewQuarterSums } from '../usage/quarter-sums.ts';
import type { Holders } from './ancestry.ts';
import { isVersion, type LinkRow, type LinkScope } from './rows.ts';
import { settleRunningFigures } from './running-figures.ts';

/** The ways in which another session's row is the same as ours. Each is a query of its own, so that it uses its index. */
const SAME_KEY = {
  events: ['theirs.key = events.key AND theirs.kind = events.kind'],
  requests: ['theirs.key IN (requests.key, requests.alias)', 'theirs.alias IN (requests.key, requests.alias)'],
};

function heldElsewhere(table: keyof typeof SAME_KEY): string {
  const theirs = `SELECT 1 FROM ${table} AS theirs WHERE theirs.session IN (SELECT value FROM json_each(:holders))`;
  return SAME_KEY[table].map((same) => `EXISTS (${theirs} AND ${same})`).join(' OR ');
}

/** Marks the history that a session copied from its ancestors, so that each event and request counts once. */
export function markInherited(scope: LinkScope, row: LinkRow, holders: Holders): boolean {
  // Without a parent, now or at the last link, nothing is marked and nothing is to be.
  const hasNoParent = holders.ancestors.length === 0 && row.parentId === null && !isVersion(row);
  const { seqs, requests } = hasNoParent ? { seqs: [], requests: 0 } : markCopies(scope, row, holders);
  const figures = settleRunningFigures(scope, row, [...holders.later, ...holders.ancestors]);
  if (requests + figures.length > 0) renewQuarterSums(scope.db, row.n);
  renewPages(scope.db, row.n, [...seqs, ...figures]);
  return seqs.length > 0;
}

/** Returns the places of the events whose mark changed, and the number of such requests. */
function markCopies({ db, revision }: LinkScope, row: LinkRow, holders: Holders): { seqs: number[]; requests: number } {
  const { later, ancestors, sharesKeys } = holders;
  const withSameKeys = sharesKeys ? [...later, ...ancestors] : later;
  const values = { session: row.n, holders: JSON.stringify(withSameKeys.map(({ n }) => n)) };
  // Where the named parent is nowhere to be found, the copy is the only record and counts as the session's own.
  const hasNamedParent = ancestors.some(
    (each) => each.id === row.statedParent || (isVersion(each) && each.namedParent === row.statedParent),
  );
  const marked = hasNamedParent ? 'copied' : '0';
  const inheritedIn = (table: keyof typeof SAME_KEY): string =>
    withSameKeys.length > 0 ? `(${marked} OR ${heldElsewhere(table)})` : marked;
  const seqs = sql<number>(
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
  return { seqs, requests: requests.changes };
}
