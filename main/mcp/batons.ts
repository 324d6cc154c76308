import { existsSync, lstatSync, readdirSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import { BATON_FILE, BATON_FOLDER, LEDGER_FILE, ownFolderOf } from '../baton/save.ts';
import { readProjectFile } from '../baton/tree/project-files.ts';
import { readEvents } from '../index/query/events.ts';
import type { IndexedSession } from '../index/query/sessions.ts';
import type { Connection, History } from './connection.ts';
import { type CheckedLedger, parseLedger } from './saved-ledger.ts';

export interface HeldBaton {
  /** The real path that the ledger's paths start from; null where the session's folder is not on this machine. */
  readonly folder: string | null;
  /** Undefined where a saved ledger has lost its baton. */
  readonly markdown: string | undefined;
  readonly ledger: CheckedLedger;
}

const OWN_BATONS = `${BATON_FOLDER}/batons`;
const LARGEST_LEDGER = 16 * 1024 * 1024;
const MOST_HELD = 20;
const LAST_EVENTS = 12;

/** The session that asks is the project's newest, and seldom the one whose baton it wants. */
export function sessionToTakeOver({ engine, scope }: History): IndexedSession {
  const isAsking = (session: IndexedSession): boolean =>
    [...readEvents(engine.context.index, session, { from: session.events - LAST_EVENTS, brief: true })].some(
      (event) => event.kind === 'tool' && event.tool.outcome === 'none' && event.tool.name.includes('get_baton'),
    );
  return scope.newest((session) => session.events > 1 && !isAsking(session));
}

export async function serveBaton(
  connection: Connection,
  { engine, scope }: History,
  request: { id: string; budget?: number },
): Promise<HeldBaton & { markdown: string }> {
  const { baton, ledger } = await engine.run('batonWithLedger', { ...request, projects: scope.allowed });
  const held = { folder: baton.folder, markdown: baton.markdown, ledger };
  const others = connection.served.filter((other) => other.ledger.sessionId !== ledger.sessionId);
  connection.served = [held, ...others].slice(0, MOST_HELD);
  return held;
}

/** Those served to this client, then those saved in the project, each kind latest first. Read only when reached. */
export function* heldBatons(connection: Connection, workingFolder: string): Generator<HeldBaton> {
  yield* connection.served;
  for (const folder of foldersUpToCheckout(workingFolder, connection.locations.home)) {
    for (const place of savedPlaces(folder)) {
      const path = `${place}/${LEDGER_FILE}`;
      const text = readProjectFile(folder, path, LARGEST_LEDGER)?.content;
      if (text === undefined) throw new UserError(`${join(folder, path)} leads out of the project, or is too large.`);
      const markdown = readProjectFile(folder, `${place}/${BATON_FILE}`)?.content;
      yield { folder, markdown, ledger: parseLedger(join(folder, path), text) };
    }
  }
}

/** The latest that was served or saved; where there is none, that of the newest session. */
export async function currentBaton(connection: Connection): Promise<HeldBaton & { markdown: string }> {
  for (const { markdown, ...held } of heldBatons(connection, await connection.folder())) {
    if (markdown !== undefined) return { ...held, markdown };
  }
  const history = await connection.history();
  return serveBaton(connection, history, { id: sessionToTakeOver(history).id });
}

/** Outside a repository, nothing says that the folders above belong to the project. */
function foldersUpToCheckout(start: string, home: string): string[] {
  const folders: string[] = [];
  for (let folder = start; folder !== home && folder !== dirname(folder); folder = dirname(folder)) {
    folders.push(folder);
    if (existsSync(join(folder, '.git'))) return folders;
  }
  return [start];
}

/** The folders that hold a ledger, from `folder`. Carryover writes through no link, so none is followed. */
function savedPlaces(folder: string): string[] {
  const statsOf = (path: string): Stats | undefined => lstatSync(join(folder, path), { throwIfNoEntry: false });
  const isFolder = (path: string): boolean => statsOf(path)?.isDirectory() === true;
  const savedAt = (place: string): number => statsOf(`${place}/${LEDGER_FILE}`)?.mtimeMs ?? -1;
  if (!isFolder(BATON_FOLDER)) return [];
  const own = isFolder(OWN_BATONS) ? readdirSync(join(folder, OWN_BATONS)).map(ownFolderOf).filter(isFolder) : [];
  own.sort((one, other) => savedAt(other) - savedAt(one));
  return [BATON_FOLDER, ...own.slice(0, MOST_HELD)].filter((place) => savedAt(place) >= 0);
}
