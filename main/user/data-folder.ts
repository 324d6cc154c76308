import { closeSync, existsSync, mkdirSync, openSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf } from '../../shared/errors.ts';

type Environment = Readonly<Record<string, string | undefined>>;

export function defaultDataDir(home: string, env: Environment, platform: NodeJS.Platform): string {
  if (platform === 'darwin') return join(home, 'Library', 'Application Support', 'Carryover');
  if (platform === 'win32') return join(env.LOCALAPPDATA || join(home, 'AppData', 'Local'), 'Carryover');
  return join(env.XDG_DATA_HOME || join(home, '.local', 'share'), 'carryover');
}

/** Level by level: Node's recursive form never ends where a file system refuses with "no such file", as /proc does. */
export function ensurePrivateFolder(path: string): void {
  const parent = dirname(path);
  if (parent !== path && !existsSync(parent)) ensurePrivateFolder(parent);
  try {
    mkdirSync(path, { mode: 0o700 });
  } catch (error) {
    if (!existsSync(path) || !statSync(path).isDirectory()) throw error;
  }
}

/** Transcripts hold secrets. SQLite gives a database's journals the mode of its main file, so that is made first. */
export function ensurePrivateFile(path: string): void {
  ensurePrivateFolder(dirname(path));
  try {
    // Never open one that exists: closing it would drop the locks that SQLite holds in this process.
    closeSync(openSync(path, 'wx', 0o600));
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}

/** A reader sees the old content or the new, never a part. */
export function replacePrivateFile(path: string, content: string): void {
  ensurePrivateFolder(dirname(path));
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, content, { mode: 0o600, flush: true });
  renameSync(draft, path);
}
