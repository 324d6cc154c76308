import type { Problem } from '../../../shared/records.ts';
import { LOCKED } from '../../stores/failures.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import type { SourceReport } from '../source-rows.ts';

export interface HarnessProblem extends Problem {
  readonly harness: string;
}

export function listProblems(db: Database): HarnessProblem[] {
  const rows = sql<{ harness: string; problems: string }>(
    db,
    `SELECT harness, problems FROM scans
     UNION ALL SELECT harness, report -> 'problems' FROM sources WHERE problem_count > 0
     UNION ALL SELECT harness, json_array(json_object('path', path, 'message', failure))
       FROM keepings JOIN sources ON n = source WHERE failure IS NOT NULL`,
  ).all();
  return rows.flatMap(({ harness, problems }) =>
    (JSON.parse(problems) as Problem[]).map((problem) => ({ ...problem, harness })),
  );
}

export function sourceReport(db: Database, source: number): SourceReport | undefined {
  const row = sql<{ report: string }>(db, 'SELECT report FROM sources WHERE n = ?').get(source);
  return row && JSON.parse(row.report);
}

export function countIndexed(db: Database): { sessions: number; problems: number } {
  const counts = sql<{ sessions: number; problems: number }>(
    db,
    `SELECT (SELECT count(*) FROM sessions WHERE listed) AS sessions,
       (SELECT total(problem_count) FROM sources) + (SELECT total(json_array_length(problems)) FROM scans)
         + (SELECT count(failure) FROM keepings) AS problems`,
  ).get();
  return counts ?? { sessions: 0, problems: 0 };
}

/** Those with a store that could not be read because it was locked. */
export function lockedHarnesses(db: Database): string[] {
  const query = `SELECT harness FROM scans WHERE instr(problems, :cause)
    UNION SELECT harness FROM sources WHERE problem_count > 0 AND instr(report, :cause)`;
  return sql<string>(db, query).pluck().all({ cause: LOCKED });
}
