import { codeOf, UserError } from '../../shared/errors.ts';
import { inTurnToMend } from './mending-turns.ts';
import { isCorruption } from './own-database.ts';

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
