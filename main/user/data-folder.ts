import { closeSync, mkdirSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf } from '../../shared/errors.ts';

type Environment = Readonly<Record<string, string | undefined>>;

export function defaultDataDir(home: string, env: Environment, platform: NodeJS.Platform): string {
  if (platform === 'darwin') return join(home, 'Library', 'Application Support', 'Carryover');
  if (platform === 'win32') return join(env.LOCALAPPDATA || join(home, 'AppData', 'Local'), 'Carryover');
  return join(env.XDG_DATA_HOME || join(home, '.local', 'share'), 'carryover');
}

/** Transcripts hold secrets. SQLite gives a database's journals the mode of its main file, so that is made first. */
export function ensurePrivateFile(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    // Never open one that exists: closing it would drop the locks that SQLite holds in this process.
    closeSync(openSync(path, 'wx', 0o600));
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}

/** A reader sees the old content or the new, never a part. */
export function replacePrivateFile(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, content, { mode: 0o600, flush: true });
  renameSync(draft, path);
}
