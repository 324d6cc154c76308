/** What the other versions of a session's source say of its usage. */
import { isDeepStrictEqual } from 'node:util';
import type { ModelRequest } from '../../../shared/usage.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { type RequestRow, requestOf } from '../request-rows.ts';
import { type LinkRow, listedRows } from './rows.ts';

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

/** The single requests that `versions` have, and the session's own source lacks. */
export function requestsOnlyIn(db: Database, versions: readonly LinkRow[], row: LinkRow): ModelRequest[] {
  return sql<RequestRow>(
    db,
    `SELECT * FROM requests AS theirs WHERE session IN (SELECT value FROM json_each(?)) AND running IS NULL AND NOT EXISTS (
       SELECT 1 FROM requests WHERE session IN (SELECT n FROM sessions WHERE source = ?) AND key = theirs.key)
     GROUP BY key`,
  )
    .all(JSON.stringify(versions.map(({ n }) => n)), row.source)
    .map(requestOf);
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
