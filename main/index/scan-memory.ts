import type { Remembered, ScanMemory } from '../stores/scanner.ts';
import { type Database, sql } from '../stores/sqlite.ts';

/** Holds what one pass of discovery learns until it can be saved in one write. */
export class IndexedMemory implements ScanMemory {
  readonly unsaved = new Map<string, Remembered>();
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  get(key: string): Remembered | undefined {
    const row = sql<{ remembered: string }>(this.db, 'SELECT remembered FROM scan_memory WHERE key = ?').get(key);
    return this.unsaved.get(key) ?? (row && JSON.parse(row.remembered));
  }

  set(key: string, remembered: Remembered): void {
    this.unsaved.set(key, remembered);
  }

  save(): void {
    const replace = sql(this.db, 'REPLACE INTO scan_memory VALUES (?, ?)');
    for (const [key, remembered] of this.unsaved) replace.run(key, JSON.stringify(remembered));
  }
}
