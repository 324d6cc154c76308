import { existsSync } from 'node:fs';
import { UserError } from '../../shared/errors.ts';
import { archivePath, setArchiveAside } from '../archive/database.ts';
import { deleteIndex } from '../index/database.ts';
import { openDatabase } from '../stores/sqlite.ts';
import { inTurnToMend } from '../user/mending.ts';
import { isCorruption } from '../user/own-database.ts';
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
  const advice = 'Put a backup in its place, or move it away to go on without your stars, titles, marks and handoffs.';
  return new UserError(`${path} is damaged, and is left as it is. ${advice}`, { cause: error });
}

/** Closes an engine that has met damage or outlived its files, so that the next one starts on sound ones. */
export async function closeAndRepair(engine: Engine): Promise<void> {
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
  const { context } = engine;
  const fault = withStateBlamed(error, context.locations.dataDir);
  if (fault instanceof UserError || !(isCorruption(fault) || context.isOutdated)) throw fault;
  await closeAndRepair(engine);
}
