import { type Database, sql } from '../../stores/sqlite.ts';
import { isVersion, type LinkRow, listedRows } from './rows.ts';

/** Works parents out from what sessions say and share, never from earlier links, so the order of arrival is no matter. */
export class Ancestry {
  private readonly db: Database;
  private readonly parents = new Map<number, LinkRow | undefined>();

  constructor(db: Database) {
    this.db = db;
  }

  /** The parent first. Empty where damaged data makes a session its own ancestor. */
  ancestorsOf(row: LinkRow): LinkRow[] {
    const chain: LinkRow[] = [];
    for (let next = this.parentOf(row); next; next = this.parentOf(next)) {
      const { n } = next;
      if (n === row.n) return [];
      if (chain.some((known) => known.n === n)) break;
      chain.push(next);
    }
    return chain;
  }

  /** The earlier versions of the sessions that this one branched from: they hold what a rewrite took from those. */
  versionsAbove(row: LinkRow, ancestors: readonly LinkRow[]): LinkRow[] {
    const line = [row, ...ancestors];
    const itself = line.findIndex((each) => !isVersion(each));
    const withVersions = (each: LinkRow): LinkRow[] =>
      this.versionsUnder(each.id).flatMap((version) => [version, ...withVersions(version)]);
    return itself < 0 ? [] : line.slice(itself + 1).flatMap(withVersions);
  }

  private versionsUnder(id: string): LinkRow[] {
    return listedRows(this.db, "named_parent = ? AND facts ->> '$.parent.relation' = 'version'", id);
  }

  private parentOf(row: LinkRow): LinkRow | undefined {
    if (!this.parents.has(row.n)) this.parents.set(row.n, this.namedParentOf(row) ?? this.parentByHistory(row));
    return this.parents.get(row.n);
  }

  /** Where a rewrite has left nothing of the parent, its last version stands in. */
  private namedParentOf(row: LinkRow): LinkRow | undefined {
    if (!row.namedParent) return undefined;
    const [parent] = listedRows(this.db, 'id = ?', row.namedParent);
    return parent ?? (isVersion(row) ? undefined : this.versionsUnder(row.namedParent)[0]);
  }

  /** Of the earlier sessions that begin alike, the one that shares most. */
  private parentByHistory(row: LinkRow): LinkRow | undefined {
    if (!row.lineage || row.facts.parent?.relation === 'subagent') return undefined;
    let best: { row: LinkRow; shared: number } | undefined;
    for (const other of listedRows(this.db, 'lineage = ? AND n != ?', row.lineage, row.n)) {
      if (other.facts.parent?.relation === 'subagent' || !this.precedes(other, row)) continue;
      const shared = this.sharedEvents(row, other);
      if (shared === 0 || shared < (best?.shared ?? 0)) continue;
      if (!best || shared > best.shared || this.precedes(other, best.row)) best = { row: other, shared };
    }
    return best?.row;
  }

  private precedes(a: LinkRow, b: LinkRow): boolean {
    if (this.namesAncestor(a, b)) return false;
    if (this.namesAncestor(b, a)) return true;
    const [openedA, openedB] = [a.facts.openedAt, b.facts.openedAt];
    if (openedA !== undefined && openedB !== undefined && openedA !== openedB) return openedA < openedB;
    const [partedA, partedB] = [this.partedAt(a, b), this.partedAt(b, a)];
    return partedA === partedB ? a.id < b.id : partedA < partedB;
  }

  private namesAncestor(row: LinkRow, ancestor: LinkRow): boolean {
    const seen = new Set<number>();
    for (let next = this.namedParentOf(row); next && !seen.has(next.n); next = this.namedParentOf(next)) {
      seen.add(next.n);
    }
    return seen.has(ancestor.n);
  }

  /** The time of the first event that the other lacks, or 0 when the other has them all. */
  private partedAt(row: LinkRow, other: LinkRow): number {
    const query = sql<{ at: number | null }>(
      this.db,
      `SELECT at FROM events AS own WHERE session = ?
         AND NOT EXISTS (SELECT 1 FROM events WHERE session = ? AND key = own.key) ORDER BY seq LIMIT 1`,
    );
    return query.get(row.n, other.n)?.at ?? 0;
  }

  private sharedEvents(a: LinkRow, b: LinkRow): number {
    const query = sql<{ count: number }>(
      this.db,
      'SELECT count(*) AS count FROM events AS a JOIN events AS b USING (key) WHERE a.session = ? AND b.session = ?',
    );
    return query.get(a.n, b.n)?.count ?? 0;
  }
}
