/** What the other versions of a session's source say of its usage. */
import { isDeepStrictEqual } from 'node:util';
import type { ModelRequest } from '../../../shared/usage.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { type RequestRow, requestOf, statesMore, tokensIn } from '../request-rows.ts';
import { type LinkRow, listedRows } from './rows.ts';

interface Missed {
  readonly whole: ModelRequest;
  readonly early: ModelRequest | undefined;
}

/** The forms of the session and of its subagents that lie in other sources. */
export function otherVersionsOf(db: Database, row: Pick<LinkRow, 'id' | 'source'>): LinkRow[] {
  const family = `WITH RECURSIVE
    later (id) AS (SELECT ? UNION SELECT named_parent FROM later JOIN sessions USING (id)
      WHERE facts ->> '$.parent.relation' = 'version'),
    family (id) AS (SELECT id FROM later
      UNION SELECT s.id FROM family JOIN sessions AS s ON s.named_parent = family.id
        WHERE facts ->> '$.parent.relation' IN ('version', 'subagent')
      UNION SELECT s.id FROM family JOIN sessions AS s ON s.former_parent = family.id
        WHERE facts ->> '$.formerParent.relation' = 'subagent')
    SELECT id FROM family`;
  return listedRows(db, `id IN (${family}) AND +source != ?`, row.id, row.source);
}

/** The single requests that `versions` have and the session's own source lacks, or has only an early count of. */
export function requestsOnlyIn(db: Database, versions: readonly LinkRow[], row: LinkRow): Missed[] {
  const inSource = 'FROM requests AS own WHERE session IN (SELECT n FROM sessions WHERE source = :source)';
  const early = sql<RequestRow>(db, `SELECT * ${inSource} AND key = :key`);
  return sql<RequestRow>(
    db,
    `SELECT *, max(${tokensIn('theirs')}) FROM requests AS theirs
     WHERE session IN (SELECT value FROM json_each(:versions)) AND running IS NULL
       AND NOT EXISTS (SELECT 1 ${inSource} AND key = theirs.key AND NOT ${statesMore('theirs', 'own')})
     GROUP BY key`,
  )
    .all({ versions: JSON.stringify(versions.map(({ n }) => n)), source: row.source })
    .map((theirs) => {
      const own = early.get({ source: row.source, key: theirs.key });
      return { whole: requestOf(theirs), early: own && requestOf(own) };
    });
}

/**
 * The time before which the session's stated total takes in requests. Its own last line does not tell, since a rewrite
 * can have removed lines before the total or after it. A version with the same total does. 0 where none has it.
 */
export function reachOfTotal(versions: readonly LinkRow[], { facts: { statedTotal } }: LinkRow): number {
  const totals = versions.flatMap(({ facts }) => facts.statedTotal ?? []);
  const same = totals.filter(({ tokens }) => isDeepStrictEqual(tokens, statedTotal?.tokens));
  if (totals.length > 0 && same.length === 0) return 0;
  return Math.min(...[statedTotal, ...same].map((total) => total?.until ?? 0));
}
