import { basename, dirname, join } from 'node:path';
import { Scanner } from '../../stores/scanner.ts';
import type { Source } from '../../stores/source.ts';
import { sessionsInFiles } from './json-store.ts';
import { type Stamped, stampSessions } from './stamps.ts';

/** Release channels other than the main one add their name. */
const DATABASE_NAME = /^opencode(-[\w.-]+)?\.db$/;

function databasesIn(root: string, scanner: Scanner): string[] {
  if (scanner.stat(root)?.isFile()) return [root];
  return scanner
    .list(root)
    .files.filter((name) => DATABASE_NAME.test(name))
    .map((name) => join(root, name));
}

/** Not the whole folder: its snapshots and logs change all the time. */
export function watchedPaths(root: string): string[] {
  const databases = new Set([join(root, 'opencode.db'), ...databasesIn(root, new Scanner())]);
  return [...[...databases].flatMap((path) => [path, `${path}-wal`]), join(root, 'storage'), join(root, 'project')];
}

export function discoverSessions(root: string, scanner: Scanner): Source[] {
  const databases = databasesIn(root, scanner).map((path) => ({ path, sessions: stampsOf(path, scanner) }));
  for (const { path, sessions } of databases) {
    if (sessions === null)
      scanner.problems.push({ path, message: "The database has none of OpenCode's session tables" });
  }
  // An upgrade imports the JSON files and leaves them behind.
  const imported = new Set(databases.flatMap(({ sessions }) => sessions?.map(({ id }) => id) ?? []));
  return [
    ...databases.flatMap(({ path, sessions }) => sourcesOf(path, sessions ?? [])),
    ...sessionsInFiles(root, scanner, (id) => !imported.has(id)),
  ];
}

export function adoptFile(path: string, head: string, scanner: Scanner): Source[] {
  if (head.startsWith('SQLite format 3')) return sourcesOf(path, stampsOf(path, scanner) ?? []);
  if (!/^ses_\w+\.json$/.test(basename(path))) return [];
  // A session's own file holds no messages, so it is of use only inside its store.
  return sessionsInFiles(dirname(dirname(dirname(dirname(path)))), scanner, (id) => `${id}.json` === basename(path));
}

function stampsOf(path: string, scanner: Scanner): readonly Stamped[] | null | undefined {
  return scanner.remember<Stamped[] | null>(path, 'opencode-stamps', (previous) => stampSessions(path, previous ?? []));
}

function sourcesOf(path: string, sessions: readonly Stamped[]): Source[] {
  return sessions.map(({ id, updatedAt, outline, content }) => ({
    key: `${path}#${id}`,
    rank: 1,
    hints: { sessionId: id },
    parts: [
      {
        name: basename(path),
        path,
        format: 'rows',
        selector: id,
        stamp: `${outline} ${content}`,
        modifiedAt: updatedAt,
      },
    ],
  }));
}
