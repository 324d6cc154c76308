import { type Database, sql } from '../../stores/sqlite.ts';
import { renewPages } from '../pages.ts';
import { REQUEST_LIKENESS, statesMore } from '../request-rows.ts';
import { renewQuarterSums } from '../usage/quarter-sums.ts';
import type { Holders } from './ancestry.ts';
import { isVersion, type LinkRow, type LinkScope } from './rows.ts';
import { settleRunningFigures } from './running-figures.ts';

type Table = 'events' | 'requests';

function heldIn(table: Table, sessions: string, ...ways: string[]): string {
  const theirs = `SELECT 1 FROM ${table} AS theirs WHERE theirs.session IN (SELECT value FROM json_each(${sessions}))`;
  // Each way is a query of its own, so that it uses its index.
  return ways.map((same) => `EXISTS (${theirs} AND ${same})`).join(' OR ');
}

function alikeInLater(table: Table, likeness: string): string {
  const theirs = `SELECT ${likeness} FROM ${table} WHERE session IN (SELECT value FROM json_each(:later))`;
  return `ifnull(${likeness} IN (${theirs}), 0)`;
}

const SAME_EVENT = 'theirs.key = events.key AND theirs.kind = events.kind';
const SAME_REQUEST = ['theirs.key IN (requests.key, requests.alias)', 'theirs.alias IN (requests.key, requests.alias)'];

const IN_ANCESTORS: Record<Table, string> = {
  events: heldIn('events', ':ancestors', SAME_EVENT),
  requests: heldIn('requests', ':ancestors', ...SAME_REQUEST),
};

/** A rewrite can give a key to another event, or another key to the same. So two of key, time and gist must agree. */
const IN_LATER: Record<Table, string> = {
  events: `${heldIn('events', ':later', `${SAME_EVENT} AND (theirs.at IS events.at OR ifnull(theirs.gist = events.gist, 1))`)}
    OR ${alikeInLater('events', "at || kind || ifnull(gist, '')")}`,
  requests: `${heldIn('requests', ':later', ...SAME_REQUEST.map((same) => `${same} AND NOT ${statesMore('requests', 'theirs')}`))}
    OR ${alikeInLater('requests', REQUEST_LIKENESS)}`,
};

/** A request counts in the form of its session that states the most, and of equals in the latest. */
const LARGER_IN_EARLIER = heldIn(
  'requests',
  ':earlier',
  ...SAME_REQUEST.map((same) => `${same} AND ${statesMore('theirs', 'requests')}`),
);

/** Two records of a session share no keys or times. The nth event that begins so in one is the nth in the other. */
const IN_OTHER_RECORD = `seq IN (
  WITH numbered AS (SELECT session, seq, kind, ifnull(gist, '') AS gist,
      row_number() OVER (PARTITION BY session, kind, gist ORDER BY seq) AS nth
    FROM events WHERE session IN (SELECT value FROM json_each(:others) UNION SELECT :session))
  SELECT seq FROM numbered
  WHERE session = :session AND (kind, gist, nth) IN (SELECT kind, gist, nth FROM numbered WHERE session != :session))`;

/** Marks the history that a session copied from its ancestors, so that each event and request counts once. */
export function markInherited(scope: LinkScope, row: LinkRow, holders: Holders): boolean {
  const { seqs, requests } = standsAlone(scope.db, row, holders)
    ? { seqs: [], requests: 0 }
    : markCopies(scope, row, holders);
  const figures = settleRunningFigures(scope, row, [...holders.later, ...holders.ancestors]);
  if (requests + figures.length > 0) renewQuarterSums(scope.db, row.n);
  renewPages(scope.db, row.n, [...seqs, ...figures]);
  return seqs.length > 0;
}

/** Without a parent or a version, now or at the last link, nothing is marked and nothing is to be. */
function standsAlone(db: Database, row: LinkRow, { ancestors, earlier }: Holders): boolean {
  if (ancestors.length + earlier.length > 0 || row.parentId !== null || isVersion(row)) return false;
  return !sql(db, 'SELECT 1 FROM requests INDEXED BY inherited_requests WHERE session = ? AND inherited').get(row.n);
}

/** Returns the places of the events whose mark changed, and the number of such requests. */
function markCopies({ db, revision }: LinkScope, row: LinkRow, holders: Holders): { seqs: number[]; requests: number } {
  const { later, earlier, ancestors, sharesKeys } = holders;
  const numbers = (rows: readonly LinkRow[]): string => JSON.stringify(rows.map(({ n }) => n));
  const others = later.filter(({ facts }) => facts.isSecondHand !== row.facts.isSecondHand);
  const values = {
    session: row.n,
    later: numbers(later),
    others: numbers(others),
    earlier: numbers(earlier),
    ancestors: numbers(ancestors),
  };
  // Where the named parent is nowhere to be found, the copy is the only record and counts as the session's own.
  const hasNamedParent = ancestors.some(
    (each) => each.id === row.statedParent || (isVersion(each) && each.namedParent === row.statedParent),
  );
  const marked = hasNamedParent ? 'copied' : '0';
  const among = (rows: readonly LinkRow[], condition: string): string => (rows.length > 0 ? condition : '0');
  const inheritedIn = (table: Table, ownWay: string): string =>
    `(${marked} OR ${among(sharesKeys ? ancestors : [], IN_ANCESTORS[table])} OR ${among(later, IN_LATER[table])} OR ${ownWay})`;
  const seqs = sql<number>(
    db,
    `UPDATE events SET inherited = NOT inherited, revision = :revision
     WHERE session = :session AND inherited != ${inheritedIn('events', among(others, IN_OTHER_RECORD))} RETURNING seq`,
  )
    .pluck()
    .all({ ...values, revision });
  const requests = sql(
    db,
    `UPDATE requests SET inherited = NOT inherited
     WHERE session = :session AND running IS NULL AND inherited != ${inheritedIn('requests', among(earlier, LARGER_IN_EARLIER))}`,
  ).run(values);
  return { seqs, requests: requests.changes };
}
