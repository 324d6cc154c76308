import { type Database, sql } from '../../stores/sqlite.ts';
import { isSubagent, isVersion, type LinkRow, listedRows } from './rows.ts';

const FORMS = '(SELECT value FROM json_each(?))';

export interface Holders {
  /** For an earlier version: the forms of the same session that followed it, the next one first. */
  readonly later: readonly LinkRow[];
  /** Its own earlier versions. */
  readonly earlier: readonly LinkRow[];
  /** The sessions that it branched from, the parent first, and then their earlier versions. */
  readonly ancestors: readonly LinkRow[];
  /** Whether a key means the same in those. In the later forms it always does. */
  readonly sharesKeys: boolean;
}

/** A version takes the place that its session had. */
function tieBreaker(row: LinkRow): string {
  return isVersion(row) ? `${row.namedParent} ${row.id}` : row.id;
}

/** Works parents out from what sessions say and share, never from earlier links, so the order of arrival is no matter. */
export class Ancestry {
  private readonly db: Database;
  private readonly parents = new Map<number, LinkRow | undefined>();
  private readonly versions = new Map<string, LinkRow[]>();
  private readonly sessionsAbove = new Map<string, string>();
  private readonly lineages = new Map<string, LinkRow[]>();

  constructor(db: Database) {
    this.db = db;
  }

  /** The parent first. Empty where damaged data makes a session its own ancestor. */
  private ancestorsOf(row: LinkRow): LinkRow[] {
    const chain: LinkRow[] = [];
    for (let next = this.parentOf(row); next; next = this.parentOf(next)) {
      const { n } = next;
      if (n === row.n) return [];
      if (chain.some((known) => known.n === n)) break;
      chain.push(next);
    }
    return chain;
  }

  /** Where the history that a session repeats can lie. */
  holdersOf(row: LinkRow): Holders {
    const later: LinkRow[] = [];
    for (let next = this.successorOf(row); next; next = this.successorOf(next)) later.push(next);
    const above = this.ancestorsOf(later.at(-1) ?? row);
    return {
      later,
      earlier: this.formsOf(row).slice(1),
      ancestors: [...above, ...above.flatMap((each) => this.formsOf(each).slice(1))],
      sharesKeys: this.formsOf(row).some(({ facts }) => facts.sharesKeys),
    };
  }

  /** A session and then its earlier versions, which hold what rewrites took from it. */
  private formsOf(row: LinkRow): LinkRow[] {
    if (!isVersion(row)) return [row, ...this.versionsOf(row.id)];
    const versions = this.versionsOf(this.sessionAbove(row));
    return versions.slice(versions.findIndex(({ n }) => n === row.n));
  }

  /** The latest first. Each file that has held the session can have left some, and they all form one line. */
  private versionsOf(id: string): LinkRow[] {
    const versions =
      this.versions.get(id) ??
      listedRows(this.db, "named_parent = ? AND facts ->> '$.parent.relation' = 'version'", id)
        .flatMap((each) => [each, ...this.versionsOf(each.id)])
        .sort((a, b) => (b.archived ?? 0) - (a.archived ?? 0));
    this.versions.set(id, versions);
    return versions;
  }

  /** The id of the session that a version is a version of. Nothing need be left of that. */
  private sessionAbove({ namedParent }: LinkRow): string {
    const id = namedParent ?? '';
    const known = this.sessionsAbove.get(id);
    if (known) return known;
    const [next] = listedRows(this.db, 'id = ?', id);
    const above = next && isVersion(next) ? this.sessionAbove(next) : id;
    this.sessionsAbove.set(id, above);
    return above;
  }

  private successorOf(row: LinkRow): LinkRow | undefined {
    if (!isVersion(row)) return undefined;
    const id = this.sessionAbove(row);
    const versions = this.versionsOf(id);
    return versions[versions.findIndex(({ n }) => n === row.n) - 1] ?? listedRows(this.db, 'id = ?', id)[0];
  }

  /** Where a rewrite has left nothing of a session, its last version stands in, both as a child and as a parent. */
  private parentOf(row: LinkRow): LinkRow | undefined {
    if (!this.parents.has(row.n)) {
      const parent = isSubagent(row)
        ? (row.facts.isCopy && this.parentByHistory(row)) || this.namedParentOf(row)
        : (this.namedParentOf(row) ?? this.parentByHistory(row));
      this.parents.set(row.n, parent);
    }
    return this.parents.get(row.n);
  }

  /** The oldest form is asked first, since a fork that is cut back can name a remoter ancestor, or none. */
  private namedParentOf(row: LinkRow): LinkRow | undefined {
    const forms = this.formsOf(row);
    for (const { statedParent } of row.facts.base || forms.some(isSubagent) ? [row] : forms.toReversed()) {
      const parent =
        statedParent && (listedRows(this.db, 'id = ?', statedParent)[0] ?? this.versionsOf(statedParent)[0]);
      if (parent) return parent;
    }
    return undefined;
  }

  /** Of the earlier sessions that begin alike, the one that shares most. */
  private parentByHistory(row: LinkRow): LinkRow | undefined {
    if (!row.lineage) return undefined;
    const alike = listedRows(this.db, 'lineage = ?', row.lineage).filter(
      (each) => isSubagent(each) === isSubagent(row) && !this.successorOf(each),
    );
    // Ordering them can read their events, which the root of forks that all name it need not wait for.
    if (alike.every((each) => [each, ...this.namedAncestorsOf(each)].some(({ n }) => n === row.n))) return undefined;
    const line = `${isSubagent(row)} ${row.lineage}`;
    const ordered = this.lineages.get(line) ?? this.inOrder(alike);
    this.lineages.set(line, ordered);
    let best: { row: LinkRow; shared: number } | undefined;
    for (const other of ordered) {
      if (other.n === row.n) break;
      const shared = this.sharedEvents(row, other);
      if (shared > (best?.shared ?? 0)) best = { row: other, shared };
    }
    return best?.row;
  }

  /**
   * The earliest first, and none before an ancestor that it names. Compared two at a time they can form a ring, so all
   * take their parents from this one list, which is sorted from a fixed start.
   */
  private inOrder(alike: readonly LinkRow[]): LinkRow[] {
    const unplaced = new Set(alike.map(({ n }) => n));
    return alike
      .toSorted((a, b) => (tieBreaker(a) < tieBreaker(b) ? -1 : 1))
      .sort((a, b) => this.compareAges(a, b))
      .flatMap((row) => [...this.namedAncestorsOf(row).toReversed(), row])
      .filter(({ n }) => unplaced.delete(n));
  }

  private compareAges(a: LinkRow, b: LinkRow): number {
    if (!a.facts.isCopy !== !b.facts.isCopy) return a.facts.isCopy ? 1 : -1;
    const [openedA, openedB] = [a.facts.openedAt, b.facts.openedAt];
    if (openedA !== undefined && openedB !== undefined && openedA !== openedB) return openedA - openedB;
    return this.partedAt(a, b) - this.partedAt(b, a);
  }

  private namedAncestorsOf(row: LinkRow): LinkRow[] {
    const seen = new Map<number, LinkRow>();
    for (let next = this.namedParentOf(row); next && !seen.has(next.n); next = this.namedParentOf(next)) {
      seen.set(next.n, next);
    }
    return [...seen.values()];
  }

  /** The time of the first event that the other lacks, or 0 when the other has them all. */
  private partedAt(row: LinkRow, other: LinkRow): number {
    const query = sql<{ at: number | null }>(
      this.db,
      `SELECT at FROM events AS own WHERE session IN ${FORMS}
         AND NOT EXISTS (SELECT 1 FROM events WHERE session IN ${FORMS} AND key = own.key) ORDER BY seq LIMIT 1`,
    );
    return query.get(this.formNumbers(row), this.formNumbers(other))?.at ?? 0;
  }

  private sharedEvents(a: LinkRow, b: LinkRow): number {
    const query = sql<{ count: number }>(
      this.db,
      `SELECT count(DISTINCT key) AS count FROM events AS own WHERE session IN ${FORMS}
         AND EXISTS (SELECT 1 FROM events WHERE session IN ${FORMS} AND key = own.key)`,
    );
    return query.get(this.formNumbers(a), this.formNumbers(b))?.count ?? 0;
  }

  private formNumbers(row: LinkRow): string {
    return JSON.stringify(this.formsOf(row).map(({ n }) => n));
  }
}
