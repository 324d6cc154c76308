import type { RuleTally } from '../../shared/audit-views.ts';
import type { OwnFigures } from '../../shared/matrix.ts';
import { type Database, sql } from '../stores/sqlite.ts';
import { writeIndex } from './database.ts';

/** A compacted session that may have changed since its rules were counted. */
export interface DueTally {
  readonly id: string;
  readonly checked: string;
  /** That of the stored tally, if there is one. */
  readonly stamp: string | null;
}

const COMPACTED = 'SELECT id FROM sessions WHERE listed AND compactions > 0';

/** Newest first. Mark numbers are never used again, so their count and highest name one set of marks. */
export function dueTallies(db: Database, analysisVersion: number): DueTally[] {
  return sql<DueTally>(
    db,
    `SELECT id, now AS checked, stamp FROM (
       SELECT s.id, s.updated_at, json_array(?, s.n, s.revision, (SELECT count(*) || ' ' || max(n) FROM state.marks),
         (SELECT max(revision) FROM sessions WHERE id = s.parent_id)) AS now
       FROM sessions AS s WHERE s.listed AND s.compactions > 0)
     LEFT JOIN rule_tallies ON session_id = id WHERE checked IS NOT now ORDER BY updated_at DESC`,
  ).all(analysisVersion);
}

export function countCompacted(db: Database): number {
  return sql<{ total: number }>(db, `SELECT count(*) AS total FROM (${COMPACTED})`).get()?.total ?? 0;
}

/** Nothing that a window shows has changed, so the index's revision stays. */
export function confirmTally(db: Database, { id, checked }: DueTally): void {
  sql(db, 'UPDATE rule_tallies SET checked = ? WHERE session_id = ?').run(checked, id);
}

export function saveTally(db: Database, due: DueTally, tally: RuleTally | null): void {
  writeIndex(db, () =>
    sql(db, 'REPLACE INTO rule_tallies VALUES (:id, :checked, :stamp, :kept, :lost, :unknown)').run({
      ...due,
      ...(tally ?? { kept: null, lost: null, unknown: null }),
    }),
  );
}

/** Those of sessions that are gone, or hold no compaction any more. */
export function deleteStrayTallies(db: Database): void {
  const stray = `FROM rule_tallies WHERE session_id NOT IN (${COMPACTED})`;
  if (sql(db, `SELECT 1 ${stray}`).get()) writeIndex(db, () => sql(db, `DELETE ${stray}`).run());
}

/** Undefined until the session has been analysed. */
export function lostRuleCount(db: Database, id: string): number | undefined {
  const row = sql<{ lost: number | null }>(db, 'SELECT lost FROM rule_tallies WHERE session_id = ?').get(id);
  return row?.lost ?? undefined;
}

type FiguresRow = Omit<OwnFigures, 'rules'> & RuleTally & { readonly harness: string; readonly analysed: number };

export function figuresByHarness(db: Database): Map<string, OwnFigures> {
  const rows = sql<FiguresRow>(
    db,
    `SELECT harness, sum(compactions > 0) AS compactedSessions, sum(compactions) AS compactions, count(lost) AS analysed,
       sum(compactions > 0 AND lost IS NULL) AS sessionsNotAnalysed,
       total(kept) AS kept, total(lost) AS lost, total(unknown) AS unknown
     FROM sessions LEFT JOIN rule_tallies ON session_id = id WHERE listed GROUP BY harness`,
  ).all();
  return new Map(
    rows.map(({ harness, analysed, kept, lost, unknown, ...counts }) => [
      harness,
      { ...counts, rules: analysed > 0 ? { kept, lost, unknown } : null },
    ]),
  );
}
