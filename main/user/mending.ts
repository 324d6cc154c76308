import { join } from 'node:path';
import { codeOf, UserError } from '../../shared/errors.ts';
import { isCorruption, openOwnDatabase } from './own-database.ts';

/** Processes that meet the same damage take turns, or the second would throw away what the first has begun anew. */
export function inTurnToMend<Value>(dataDir: string, mend: () => Value): Value {
  const lock = openOwnDatabase(join(dataDir, 'mending.lock'), (db) => db.exec('BEGIN IMMEDIATE'));
  try {
    return mend();
  } finally {
    lock.close();
  }
}

function causeOf(error: unknown): unknown {
  return (error instanceof UserError && error.cause) || error;
}

/** Opens a database, in place of one that is too damaged for that if need be. */
export function openOrReplace<Opened>(dataDir: string, open: () => Opened, clear: (dataDir: string) => void): Opened {
  try {
    return open();
  } catch (error) {
    // The second kind is what opening meets while another process clears the files.
    if (!isCorruption(causeOf(error)) && !codeOf(causeOf(error))?.startsWith('SQLITE_IOERR')) throw error;
  }
  return inTurnToMend(dataDir, () => {
    try {
      return open();
    } catch (error) {
      if (!isCorruption(causeOf(error))) throw error;
      clear(dataDir);
      return open();
    }
  });
}
