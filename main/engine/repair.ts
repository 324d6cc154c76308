import { existsSync } from 'node:fs';
import { archivePath, setArchiveAside } from '../archive/database.ts';
import { deleteIndex } from '../index/database.ts';
import { openDatabase } from '../stores/sqlite.ts';
import { isCorruption } from '../user/own-database.ts';

function isDamaged(path: string): boolean {
  if (!existsSync(path)) return false;
  const db = openDatabase(path);
  try {
    return db.pragma('quick_check(1)', { simple: true }) !== 'ok';
  } catch (error) {
    return isCorruption(error);
  } finally {
    db.close();
  }
}

/** For when SQLite has met damage in the middle of a file. Every connection of ours must be closed first. */
export function repairDataFolder(dataDir: string): void {
  if (isDamaged(archivePath(dataDir))) setArchiveAside(dataDir);
  // A cache is sooner rebuilt than checked.
  deleteIndex(dataDir);
}
