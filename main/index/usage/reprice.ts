import type { Pricer } from '../../analysis/prices.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { writeIndex } from '../database.ts';
import { sumUsage } from '../link/summarise.ts';
import { type RequestRow, requestOf } from '../request-rows.ts';
import { notePricing } from './pricings.ts';
import { renewQuarterSums } from './quarter-sums.ts';

/** Bounds how long others wait for the lock. */
const BATCH_REQUESTS = 20_000;

/** Works out every cost again from the rows of the index. No store is read. */
export function repriceRequests(db: Database, pricer: Pricer): void {
  // It stands until the last batch, so that a process that is killed midway leaves the work to the next.
  const unfinished = `unfinished ${pricer.stamp}`;
  const pending = writeIndex(db, () => {
    sql(db, 'DELETE FROM pricings').run();
    notePricing(db, unfinished);
    return sql<number>(db, 'SELECT DISTINCT session FROM requests ORDER BY session').pluck().all();
  });
  do {
    writeIndex(db, () => {
      notePricing(db, pricer.stamp);
      for (let done = 0; done < BATCH_REQUESTS && pending.length > 0; )
        done += repriceSession(db, pricer, pending.pop());
      if (pending.length === 0) sql(db, 'DELETE FROM pricings WHERE stamp = ?').run(unfinished);
    });
  } while (pending.length > 0);
}

/** Returns how many requests the session has. */
function repriceSession(db: Database, pricer: Pricer, session: number | undefined): number {
  if (session === undefined) return 0;
  const rows = sql<RequestRow>(db, 'SELECT * FROM requests WHERE session = ?').all(session);
  let changes = 0;
  for (const row of rows) {
    const cost = pricer.cost({ ...requestOf(row), running: row.running !== null });
    if (cost === row.cost) continue;
    changes += sql(db, 'UPDATE requests SET cost = ? WHERE session = ? AND key = ?').run(
      cost,
      session,
      row.key,
    ).changes;
  }
  if (changes > 0) {
    renewQuarterSums(db, session);
    sumUsage(db, session);
  }
  return rows.length;
}
