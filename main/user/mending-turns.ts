import { join } from 'node:path';
import { openDatabase } from '../stores/sqlite.ts';
import { ensurePrivateFile } from './data-folder.ts';

const WAIT_MS = 60_000;

let hasTurn = false;

/** Processes that meet the same damage take turns, or the second would throw away what the first has begun anew. */
export function inTurnToMend<Value>(dataDir: string, mend: () => Value): Value {
  if (hasTurn) return mend();
  const path = join(dataDir, 'mending.lock');
  ensurePrivateFile(path);
  const lock = openDatabase(path, { timeout: WAIT_MS });
  try {
    lock.exec('BEGIN IMMEDIATE');
    hasTurn = true;
    return mend();
  } finally {
    hasTurn = false;
    lock.close();
  }
}
