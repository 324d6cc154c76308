import { type Database, sql } from '../../stores/sqlite.ts';
import { QUARTER_HOUR_MS } from '../schema.ts';
import { SUMS } from './sums.ts';

const QUARTER = `at / ${QUARTER_HOUR_MS}`;

/** Selects rows in the form of `quarter_sums` from the requests that count and meet a condition. */
export function summedByQuarter(condition: string): string {
  return `SELECT session, ${QUARTER} AS quarter, model, branch, min(seq), min(scope IS 'side'), ${SUMS}
    FROM requests WHERE NOT inherited AND ${condition} GROUP BY session, quarter, model, branch`;
}

/** Call it in every transaction that changes a session's requests. `since`: none that changed is earlier or undated. */
export function renewQuarterSums(db: Database, session: number, since?: number): void {
  const first = since === undefined ? undefined : BigInt(Math.floor(since / QUARTER_HOUR_MS));
  const changed = `session = :session ${first === undefined ? '' : 'AND quarter >= :first'}`;
  sql(db, `DELETE FROM quarter_sums WHERE ${changed}`).run({ session, first });
  sql(db, `INSERT INTO quarter_sums ${summedByQuarter(changed)}`).run({ session, first });
}
