import { formatCount, plural } from '../../../shared/format.ts';
import { groupBy } from '../../../shared/group-by.ts';
import type { TotalCheck } from '../../../shared/session-usage.ts';
import { addTokens, NO_TOKENS, type Tokens, totalTokens } from '../../../shared/usage.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { otherVersionsOf } from '../link/other-versions.ts';
import { isVersion } from '../link/rows.ts';
import type { IndexedSession } from '../query/sessions.ts';
import type { RequestRow } from '../request-rows.ts';
import { subagentsOf } from './subagents.ts';
import { CALLS } from './sums.ts';

/** Requests that the check does not tell apart, summed. A running figure stays by itself. */
type Alike = Tokens & Pick<RequestRow, 'scope' | 'caveat' | 'running'> & { readonly calls: number };

const REWRITTEN = 'Its files were rewritten, so some of its requests are counted under another version of it.';

export function checkTotal(db: Database, session: IndexedSession): TotalCheck {
  const { statedTotal } = session.facts;
  const stated = statedTotal?.tokens ?? null;
  const withCopies = statedTotal?.includesInherited === true;
  const subagents = statedTotal?.includesSubagents ? subagentsOf(db, session.id) : [];
  const rows = sql<Alike>(
    db,
    `SELECT scope, caveat, running, sum(${CALLS}) AS calls, sum(input) AS input, sum(output) AS output,
       sum(cache_read) AS cacheRead, sum(cache_write) AS cacheWrite
     FROM requests WHERE session IN (SELECT value FROM json_each(?)) AND (NOT inherited OR session = ?)
     GROUP BY scope, caveat, iif(running IS NULL, NULL, session || ' ' || key) ORDER BY min(seq)`,
  ).all(JSON.stringify([session.n, ...subagents.map((subagent) => subagent.session.n)]), withCopies ? session.n : null);
  // A running figure is stored less its ancestor's share, which such a total has in it.
  const tokensOf = (row: Alike): Tokens => (withCopies && row.running ? JSON.parse(row.running) : row);
  const sum = (some: readonly Alike[]): Tokens => some.map(tokensOf).reduce(addTokens, NO_TOKENS);
  const counted = rows.length > 0 ? sum(rows) : null;
  const difference = counted && stated && totalTokens(counted) - totalTokens(stated);
  const figures = { counted, stated, statedCostUsd: statedTotal?.costUsd ?? null, difference };
  if (!counted)
    return {
      verdict: session.relation === 'fork' && hasCopies(db, session) ? 'no-total' : 'no-tokens',
      ...figures,
      reasons: [],
    };

  const caveats = countedCaveats(rows);
  const faults = hasProblems(db, session) ? ['Some of the store could not be read.'] : [];
  const sums = rows.filter(({ scope, running }) => scope === 'total' || running !== null);
  // A total that is the only record would always agree with itself.
  if (sums.length === rows.length) {
    return { verdict: 'partial', ...figures, reasons: ['The store keeps sums, not single requests.', ...caveats] };
  }
  if (stated && agree(counted, stated)) {
    const derived = totalTokens(sum(sums));
    const note = `${formatCount(derived)} of these tokens have no record but a total of the harness's, so they are not checked.`;
    return { verdict: 'adds-up', ...figures, reasons: [...(derived > 0 ? [note] : []), ...caveats] };
  }
  const known = stated && statedTotal?.knownDifference ? [statedTotal.knownDifference] : [];
  if (stated && (session.relation === 'version' || otherVersionsOf(db, session).some(isVersion))) known.push(REWRITTEN);
  const verdict = stated ? 'differs' : caveats.length > 0 ? 'partial' : 'no-total';
  const unchecked = verdict === 'partial' ? ['There is no total of tokens to check against.'] : [];
  return { verdict, ...figures, reasons: [...known, ...unchecked, ...caveats, ...faults] };
}

/** A caveat speaks of one request, so it must not be read as one about the session. */
function countedCaveats(rows: readonly Alike[]): string[] {
  const count = (some: readonly Alike[]): number => some.reduce((sum, { calls }) => sum + calls, 0);
  return [...groupBy(rows, ({ caveat }) => caveat)].flatMap(([caveat, some]) =>
    caveat === null ? [] : `For ${formatCount(count(some))} of ${plural(count(rows), 'request')}: ${caveat}`,
  );
}

/** A total that does not list cached tokens apart can be compared only as a whole. */
function agree(counted: Tokens, stated: Tokens): boolean {
  const fields = ['output', 'cacheRead', 'cacheWrite'] as const;
  return (
    totalTokens(counted) === totalTokens(stated) &&
    fields.every((field) => stated[field] === null || stated[field] === (counted[field] ?? 0))
  );
}

function hasCopies(db: Database, { n }: IndexedSession): boolean {
  return sql(db, 'SELECT 1 FROM requests WHERE session = ?').get(n) !== undefined;
}

function hasProblems(db: Database, { source }: IndexedSession): boolean {
  return sql(db, 'SELECT 1 FROM sources WHERE n = ? AND problem_count > 0').get(source) !== undefined;
}
