import { codeOf, messageOf } from '../../shared/errors.ts';
import { lookup } from '../../shared/json.ts';

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ENOENT: 'it no longer exists',
  EISDIR: 'it is a folder',
  ELOOP: 'its symbolic links form a loop',
  EIO: 'the disk reported an input/output error',
  SQLITE_BUSY: 'another program has it locked',
  SQLITE_NOTADB: 'it is not an SQLite database',
  SQLITE_CORRUPT: 'the database is damaged',
};

const PASSING = /^(SQLITE_(BUSY|LOCKED|IOERR|CANTOPEN)|E[A-Z]+$)/;

/** Whether reading can succeed later though the file is the same. Damage to its content does not pass. */
export function mayPass(error: unknown): boolean {
  return PASSING.test(codeOf(error) ?? '');
}

export function describeFailure(error: unknown): string {
  return `Cannot be read: ${lookup(CAUSES, codeOf(error)) ?? messageOf(error)}`;
}
