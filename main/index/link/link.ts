import { type Database, sql } from '../../stores/sqlite.ts';
import { type Archived, PRESENCE } from '../presence.ts';
import { Ancestry } from './ancestry.ts';
import { markInherited } from './inherit.ts';
import { isVersion, type LinkRow, type LinkScope, listedRows } from './rows.ts';
import { summarise } from './summarise.ts';

/** A session that changed or went, and whose relatives may therefore need other links. */
export interface Changed {
  readonly id: string;
  readonly lineage: string | null;
  /** For an earlier version: the session that it lies under, and the parent that its own records name. */
  readonly successor?: string | null;
  readonly formerParent?: string | null;
}

const CHANGED = `id, lineage, iif(facts ->> '$.parent.relation' = 'version', named_parent, NULL) AS successor,
  former_parent AS formerParent`;

export function deleteSessions(db: Database, source: number): Changed[] {
  // Which of an earlier version's texts are lost, and so searched there, depends on what follows it.
  sql(
    db,
    `UPDATE sessions SET searched_revision = 0, search_seq = 0
     WHERE parent_id IN (SELECT id FROM sessions WHERE source = ?) AND relation = 'version'`,
  ).run(source);
  return sql<Changed>(db, `DELETE FROM sessions WHERE source = ? RETURNING ${CHANGED}`).all(source);
}

export function removeSource(scope: LinkScope, source: number): void {
  const removed = deleteSessions(scope.db, source);
  sql(scope.db, 'DELETE FROM sources WHERE n = ?').run(source);
  link(scope, removed);
}

/** The same content is now read from the archive, or from the harness's files again. */
export function moveSource(scope: LinkScope, source: number, archived: Archived | undefined): void {
  const { db } = scope;
  sql(db, 'UPDATE sources SET archived = ?, gone = ? WHERE n = ?').run(
    archived?.version,
    archived?.presence ?? PRESENCE.live,
    source,
  );
  // Another copy of its sessions may now be listed and hold less, which the archive is to look into.
  sql(
    db,
    `DELETE FROM keepings WHERE source != :source AND source IN (
       SELECT other.source FROM sessions AS own JOIN sessions AS other USING (id) WHERE own.source = :source)`,
  ).run({ source });
  link(scope, sql<Changed>(db, `SELECT ${CHANGED} FROM sessions WHERE source = ?`).all(source));
}

/** Settles what no single source can, for one source's changed sessions and their relatives. */
export function linkSource(scope: LinkScope, source: number, removed: readonly Changed[]): void {
  const { db } = scope;
  const stale = sql<Changed>(db, `SELECT ${CHANGED} FROM sessions WHERE source = ? AND linked_revision < revision`);
  link(scope, [...removed, ...stale.all(source)]);
  const retitled = listedRows(
    db,
    `n IN (SELECT session FROM title_hints AS hint
       CROSS JOIN sources ON sources.folder = hint.folder
       CROSS JOIN sessions ON sessions.source = sources.n
       CROSS JOIN events ON session = sessions.n AND events.key = event_key
       WHERE hint.source = ?)`,
    source,
  );
  for (const row of retitled) summarise(db, row);
}

export function link(scope: LinkScope, changed: readonly Changed[]): void {
  const { db, revision } = scope;
  for (const { id } of changed) chooseListed(db, id);
  const ancestry = new Ancestry(db);
  for (const row of relativesOf(db, [...changed, ...changed.flatMap((each) => unlinkAbove(db, each))])) {
    const holders = ancestry.holdersOf(row);
    const parentId = (isVersion(row) ? holders.later : holders.ancestors)[0]?.id ?? null;
    const relation = row.facts.parent?.relation ?? (parentId && 'fork');
    const isBranch = relation !== 'subagent' || row.facts.isCopy === true;
    const followsAncestors = isVersion(row) || (parentId !== null && holders.sharesKeys && isBranch);
    if (!row.isStale && parentId === row.parentId && !followsAncestors) continue;
    const eventsChanged = markInherited(scope, row, holders) || parentId !== row.parentId;
    sql(
      db,
      `UPDATE sessions SET parent_id = ?, relation = ?, revision = coalesce(?, revision), linked_revision = ?
       WHERE n = ?`,
    ).run(parentId, relation, eventsChanged ? revision : null, revision, row.n);
    summarise(db, row);
  }
}

/** A version's coming or going concerns the sessions above it: their forks, and sums that take in its requests. */
function unlinkAbove(db: Database, { successor, formerParent }: Changed): Changed[] {
  if (!successor) return [];
  const above = sql<Changed>(
    db,
    `WITH RECURSIVE above (id) AS (VALUES (?), (?) UNION SELECT named_parent FROM above JOIN sessions USING (id)
       WHERE facts ->> '$.parent.relation' IN ('version', 'subagent'))
     UPDATE sessions SET linked_revision = 0 WHERE id IN above RETURNING id, lineage`,
  ).all(successor, formerParent);
  // Forks still name a session of which nothing is left.
  return [{ id: successor, lineage: null }, ...above];
}

/** Of the sources that hold a session, the live, most trusted and fullest one is listed. */
function chooseListed(db: Database, id: string): void {
  const best = sql<{ n: number }>(
    db,
    `SELECT sessions.n FROM sessions JOIN sources ON sources.n = source
     WHERE id = ? AND (EXISTS (SELECT 1 FROM events WHERE session = sessions.n AND kind NOT IN ('context', 'notice'))
       OR EXISTS (SELECT 1 FROM requests WHERE session = sessions.n))
     ORDER BY gone, rank DESC, events DESC, modified_at DESC, sources.key LIMIT 1`,
  ).get(id);
  sql(db, 'UPDATE sessions SET listed = NOT listed, linked_revision = 0 WHERE id = ? AND listed != (n IS ?)').run(
    id,
    best?.n,
  );
}

/** The changed sessions, those that begin like them or that they are versions of, and all their descendants. */
function relativesOf(db: Database, changed: readonly Changed[]): Iterable<LinkRow> {
  const rows = new Map<number, LinkRow>();
  const pending = new Map(changed.map((session) => [session.id, session]));
  for (const { id, lineage } of pending.values()) {
    const condition = 'id = :id OR named_parent = :id OR former_parent = :id OR parent_id = :id OR lineage = :lineage';
    for (const row of listedRows(db, condition, { id, lineage })) {
      rows.set(row.n, row);
      if (!pending.has(row.id)) pending.set(row.id, row);
      const above = isVersion(row) && row.namedParent;
      if (above && !pending.has(above)) pending.set(above, { id: above, lineage: null });
    }
  }
  return rows.values();
}
