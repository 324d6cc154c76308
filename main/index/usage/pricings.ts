/** Remembers which prices the costs in the index were worked out with, so that a change of them is noticed. */
import { type Database, sql } from '../../stores/sqlite.ts';

/** Call it in every transaction that writes a cost: another process may be holding other prices. */
export function notePricing(db: Database, stamp: string): void {
  sql(db, 'INSERT OR IGNORE INTO pricings VALUES (?)').run(stamp);
}

export function isPricedOtherwise(db: Database, stamp: string): boolean {
  return sql(db, 'SELECT 1 FROM pricings WHERE stamp != ?').get(stamp) !== undefined;
}
