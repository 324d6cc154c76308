import { basename, dirname, join } from 'node:path';
import { readForeignDatabase } from '../../stores/foreign-database.ts';
import type { Scanner } from '../../stores/scanner.ts';
import type { Source } from '../../stores/source.ts';
import type { Place } from '../harness.ts';
import { isHermesDatabase } from './schema.ts';
import { type SessionStamp, sessionStamps } from './stamps.ts';

export const DATABASE = 'state.db';

const ID = String.raw`\d{8}_\d{6}_[0-9a-f]{6,8}`;
const OLDER_FILE = new RegExp(String.raw`^(?:session_(${ID})\.json|(${ID})\.jsonl)$`);

export function roots({ home, env }: Place, scanner: Scanner): string[] {
  const homes = [
    env.HERMES_HOME,
    join(home, '.hermes'),
    env.LOCALAPPDATA && join(env.LOCALAPPDATA, 'hermes'),
    join(home, 'AppData', 'Local', 'hermes'),
  ];
  return [...new Set(homes)].flatMap((root) => (root ? [root, ...profilesOf(root, scanner)] : []));
}

function profilesOf(root: string, scanner: Scanner): string[] {
  return scanner.list(join(root, 'profiles')).folders.map((name) => join(root, 'profiles', name));
}

/** Profiles are looked at here too, for a copy of the store that the user added. */
export function discover(root: string, scanner: Scanner): Source[] {
  return [root, ...profilesOf(root, scanner)].flatMap((folder) => {
    const inDatabase = databaseSources(join(folder, DATABASE), scanner);
    const known = new Set(inDatabase.map(({ hints }) => hints?.sessionId));
    const files = scanner.list(join(folder, 'sessions')).files;
    const older = files.flatMap((name) => olderSource(join(folder, 'sessions', name), `sessions/${name}`, scanner));
    return [...inDatabase, ...older.filter(({ hints }) => !known.has(hints?.sessionId))];
  });
}

export function adopt(path: string, head: string, scanner: Scanner): Source[] {
  if (head.startsWith('SQLite format 3')) return databaseSources(path, scanner);
  if (/"session_start"\s*:/.test(head) && /^\s*\{\s*"session_id"\s*:/.test(head)) {
    return [{ key: path, rank: -1, parts: scanner.file({ name: basename(path), path, format: 'json' }) }];
  }
  return olderSource(path, basename(path), scanner);
}

function databaseSources(path: string, scanner: Scanner): Source[] {
  const folder = dirname(path);
  const profile = basename(dirname(folder)) === 'profiles' ? basename(folder) : undefined;
  // Other programs have a state.db too, so only one in Hermes's own folder is expected to be its.
  const isExpected = basename(path) === DATABASE && /[\\/]\.?hermes([\\/]profiles[\\/][^\\/]+)?$/.test(folder);
  const read = (): SessionStamp[] =>
    readForeignDatabase(path, (db) => {
      if (isHermesDatabase(db)) return sessionStamps(db);
      if (isExpected) throw new Error("it lacks Hermes's tables of sessions and messages");
      return [];
    });
  return (scanner.remember(path, 'hermes-sessions', read) ?? []).map(([sessionId, stamp, modifiedAt]) => ({
    key: `${path}#${sessionId}`,
    parts: [{ name: basename(path), path, format: 'rows', selector: sessionId, stamp, modifiedAt }],
    hints: { sessionId, ...(profile && { profile }) },
  }));
}

/** Older builds kept copies of a session in files, which they wrote anew after an undo or a compaction. */
function olderSource(path: string, name: string, scanner: Scanner): Source[] {
  const [, documentId, logId] = OLDER_FILE.exec(basename(path)) ?? [];
  const sessionId = documentId ?? logId;
  if (!sessionId) return [];
  const parts = scanner.file({ name, path, format: documentId ? 'json' : 'jsonl', rewritten: true });
  return parts.length > 0 ? [{ key: path, rank: -1, parts, hints: { sessionId } }] : [];
}
