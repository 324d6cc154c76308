import { codeOf, messageOf } from '../../shared/errors.ts';
import { lookup } from '../../shared/json.ts';

export const LOCKED = 'another program has it locked';

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ENOENT: 'it no longer exists',
  EISDIR: 'it is a folder',
  ELOOP: 'its symbolic links form a loop',
  EIO: 'the disk reported an input/output error',
  SQLITE_BUSY: LOCKED,
  SQLITE_NOTADB: 'it is not an SQLite database',
  SQLITE_CORRUPT: 'the database is damaged',
};

const NOT_A_FOLDER = 'a part of its path is a file, not a folder';
const WRITE_CAUSES: Readonly<Record<string, string>> = {
  ...CAUSES,
  ENOENT: 'its folder does not exist',
  ENOTDIR: NOT_A_FOLDER,
  // From making its folder. A caller that must not replace a file words that case itself.
  EEXIST: NOT_A_FOLDER,
  ENAMETOOLONG: 'its name is too long',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

const PASSING = /^(SQLITE_(BUSY|LOCKED|IOERR|CANTOPEN)|E[A-Z]+$)/;

/** Whether reading can succeed later though the file is the same. Damage to its content does not pass. */
export function mayPass(error: unknown): boolean {
  return PASSING.test(codeOf(error) ?? '');
}

export function describeFailure(error: unknown): string {
  return `Cannot be read: ${lookup(CAUSES, codeOf(error)) ?? messageOf(error)}`;
}

/** Why a file could not be made or written, to follow its path in a message. */
export function causeOfWriteFailure(error: unknown): string {
  return (
    lookup(WRITE_CAUSES, error instanceof Error && 'syscall' in error ? codeOf(error) : undefined) ?? messageOf(error)
  );
}
