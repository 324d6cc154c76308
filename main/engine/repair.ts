import { existsSync } from 'node:fs';
import { codeOf, UserError } from '../../shared/errors.ts';
import { archivePath, setArchiveAside } from '../archive/database.ts';
import { deleteIndex } from '../index/database.ts';
import { openDatabase } from '../stores/sqlite.ts';
import { inTurnToMend } from '../user/mending-turns.ts';
import { isCorruption, REPLACED } from '../user/own-database.ts';
import { statePath } from '../user/state.ts';
import type { Engine } from './engine.ts';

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

/** SQLite does not say which file is damaged, and `state.db` is the one that we can neither rebuild nor do without. */
export function withStateBlamed(error: unknown, dataDir: string): unknown {
  const path = statePath(dataDir);
  if (!isCorruption(error) || !isDamaged(path)) return error;
  const advice =
    'Stop Carryover and move it away, with any -wal and -shm file beside it. Then put a backup in its place, or go on without your stars, titles, marks and handoffs.';
  return new UserError(`${path} is damaged, and is left as it is. ${advice}`, { cause: error });
}

/** Whether a new engine can get past it: a database is damaged, or was replaced while this one had it open. */
export function callsForNewStart({ context }: Engine, error: unknown): boolean {
  const code = codeOf(error);
  return isCorruption(error) || code === REPLACED || (code?.startsWith('SQLITE_') === true && context.isOutdated);
}

/** Closes an engine so that the next starts on sound files. `fault` is what it met, if anything. */
export async function closeAndRepair(engine: Engine, fault: unknown): Promise<void> {
  if (!isCorruption(fault)) return engine.close();
  await engine.halt();
  const { context } = engine;
  const { dataDir } = context.locations;
  inTurnToMend(dataDir, () => {
    const isMendedAlready = context.isOutdated;
    context.close();
    if (isMendedAlready) return;
    if (isDamaged(archivePath(dataDir))) setArchiveAside(dataDir);
    // A cache is sooner rebuilt than checked.
    deleteIndex(dataDir);
  });
}

/** Passes on every fault that a new engine would meet again. */
export async function repairOrThrow(engine: Engine, error: unknown): Promise<void> {
  const fault = withStateBlamed(error, engine.context.locations.dataDir);
  if (!callsForNewStart(engine, fault)) throw fault;
  await closeAndRepair(engine, fault);
}
