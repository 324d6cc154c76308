import type { SessionFacts } from '../../../shared/sessions.ts';
import type { Pricer } from '../../analysis/prices.ts';
import { type Database, sql } from '../../stores/sqlite.ts';

export interface LinkScope {
  readonly db: Database;
  readonly pricer: Pricer;
  readonly revision: number;
}

export interface LinkRow {
  readonly n: number;
  readonly id: string;
  readonly source: number;
  readonly namedParent: string | null;
  /** The parent that its own records name. An earlier version's `namedParent` is the next version instead. */
  readonly statedParent: string | null;
  readonly parentId: string | null;
  readonly lineage: string | null;
  /** The number of the archive's version that it is read from, which is higher for a later copy. */
  readonly archived: number | null;
  /** Its events changed after it was last linked. */
  readonly isStale: boolean;
  readonly facts: SessionFacts;
}

type RawRow = Omit<LinkRow, 'facts' | 'isStale'> & { readonly facts: string; readonly isStale: number };

export function isVersion(row: LinkRow): boolean {
  return row.facts.parent?.relation === 'version';
}

export function isSubagent(row: LinkRow): boolean {
  return (row.facts.formerParent ?? row.facts.parent)?.relation === 'subagent';
}

export function listedRows(db: Database, condition: string, ...values: unknown[]): LinkRow[] {
  return sql<RawRow>(
    db,
    `SELECT n, id, source, named_parent AS namedParent, parent_id AS parentId, lineage, facts,
       iif(facts ->> '$.parent.relation' = 'version', former_parent, named_parent) AS statedParent,
       linked_revision < revision AS isStale,
       (SELECT archived FROM sources WHERE sources.n = sessions.source) AS archived
     FROM sessions WHERE +listed AND (${condition})`,
  )
    .all(...values)
    .map((row) => ({ ...row, isStale: row.isStale === 1, facts: JSON.parse(row.facts) }));
}
