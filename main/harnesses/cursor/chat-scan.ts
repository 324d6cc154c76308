/**
 * Lists the chats of the editor's database, which can hold gigabytes and changes every few seconds. A scan reads keys
 * and sizes, and looks into a chat only when there is a sign that it changed.
 */
import { createHash } from 'node:crypto';
import { asArray, asObject, asObjects, asString, asTime, parseJson } from '../../../shared/json.ts';
import { columnsOf, readForeignDatabase } from '../../stores/foreign-database.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { CHAT_PREFIX, folderOf, keyRange, prefixesOf } from './keys.ts';

export interface ScannedChat {
  readonly id: string;
  /** What can be known of its row without reading it. */
  readonly outline: string;
  readonly stamp: string;
  readonly updatedAt: number | null;
  readonly isEmpty: boolean;
  readonly folder?: string;
}

export interface ChatScan {
  readonly lastRowid: number;
  readonly chats: readonly ScannedChat[];
}

type Outlined = Pick<ScannedChat, 'id' | 'outline'>;

/** A row that is updated in place to the same length gives no sign, so the chats last in use are always looked into. */
const CHATS_IN_USE = 8;
/** Only the newest bubbles are still streaming. */
const BUBBLES_IN_USE = 16;
const CHATS_PER_READ = 100;
const CHAT_OF_KEY = /^(?:bubbleId|composerConvHeaders|messageRequestContext):([^:]+):/;

export function scanChats(path: string, previous: ChatScan | undefined): ChatScan {
  const survey = readForeignDatabase(path, (db) => surveyOf(db, previous));
  const known = new Map(previous?.chats.map((chat) => [chat.id, chat]));
  const inUse = [...known.values()].sort((a, b) => (b.updatedAt ?? 0) - (a.updatedAt ?? 0)).slice(0, CHATS_IN_USE);
  const doubtful = new Set([...survey.touched, ...inUse.map(({ id }) => id)]);
  const changed = survey.chats.filter(({ id, outline }) => doubtful.has(id) || known.get(id)?.outline !== outline);
  let listed: ReadonlyMap<unknown, string | undefined> | undefined;
  for (let start = 0; start < changed.length; start += CHATS_PER_READ) {
    readForeignDatabase(path, (db) => {
      for (const outlined of changed.slice(start, start + CHATS_PER_READ)) {
        const chat = inspect(db, outlined);
        if (!chat.folder && !chat.isEmpty) listed ??= listedFolders(db);
        known.set(chat.id, { ...chat, folder: chat.folder ?? listed?.get(chat.id) });
      }
    });
  }
  return { lastRowid: survey.lastRowid, chats: survey.chats.flatMap(({ id }) => known.get(id) ?? []) };
}

function surveyOf(
  db: Database,
  previous: ChatScan | undefined,
): { lastRowid: number; chats: Outlined[]; touched: string[] } {
  // VS Code and its other forks have a file of the same name, without this table.
  if (!columnsOf(db, 'cursorDiskKV').has('value')) return { lastRowid: 0, chats: [], touched: [] };
  const headerTimes = new Map(
    columnsOf(db, 'composerHeaders').has('lastUpdatedAt')
      ? db.prepare<[], [string, unknown]>('SELECT composerId, lastUpdatedAt FROM composerHeaders').raw().all()
      : [],
  );
  // octet_length reads a row's header, and none of its overflow pages.
  const rows = sql<{ key: string; rowid: number; size: number | null }>(
    db,
    'SELECT key, rowid, octet_length(value) AS size FROM cursorDiskKV WHERE key >= ? AND key < ?',
  ).all(keyRange(CHAT_PREFIX));
  // The table replaces on conflict, so a row that was written since has a higher rowid.
  const written = previous?.chats.length
    ? sql<{ key: unknown }>(db, 'SELECT key FROM cursorDiskKV WHERE rowid > ?').all(previous.lastRowid)
    : [];
  return {
    lastRowid: sql<{ last: number | null }>(db, 'SELECT max(rowid) AS last FROM cursorDiskKV').get()?.last ?? 0,
    chats: rows.flatMap(({ key, rowid, size }) => {
      const id = key.slice(CHAT_PREFIX.length);
      return size ? [{ id, outline: `${rowid}:${size}:${headerTimes.get(id) ?? ''}` }] : [];
    }),
    touched: written.flatMap(({ key }) => CHAT_OF_KEY.exec(String(key))?.[1] ?? []),
  };
}

function inspect(db: Database, { id, outline }: Outlined): ScannedChat {
  const select = sql<{ text: string | null }>(db, 'SELECT CAST(value AS TEXT) AS text FROM cursorDiskKV WHERE key = ?');
  const text = select.get(CHAT_PREFIX + id)?.text ?? '';
  const parsed = parseJson(text);
  const chat = asObject(parsed);
  const hasInlineHistory = asArray(chat.conversation).length > 0 || (asString(chat.conversationState) ?? '').length > 1;
  const { bubbles, pages, contexts } = prefixesOf(id);
  const tallies = [bubbles, pages, contexts].map((prefix) => tallyOf(db, prefix));
  return {
    id,
    outline,
    stamp: createHash('sha1').update(text).update(JSON.stringify(tallies)).digest('base64url'),
    updatedAt: asTime(chat.lastUpdatedAt ?? chat.createdAt),
    // A damaged chat is not empty: reading it names the problem.
    isEmpty: parsed !== undefined && !tallies[0]?.count && !hasInlineHistory,
    folder: folderOf(chat) ?? headerFolder(db, id),
  };
}

/** The count and the rowids come from the index alone. */
function tallyOf(db: Database, prefix: string): { count: number; rowids: number; size: number } | undefined {
  const [from, below] = keyRange(prefix);
  return sql<{ count: number; rowids: number; size: number }>(
    db,
    `SELECT count(*) AS count, total(rowid) AS rowids,
       (SELECT total(octet_length(value)) FROM cursorDiskKV WHERE rowid IN
         (SELECT rowid FROM cursorDiskKV WHERE key >= :from AND key < :below ORDER BY +rowid DESC LIMIT ${BUBBLES_IN_USE})
       ) AS size
     FROM cursorDiskKV WHERE key >= :from AND key < :below`,
  ).get({ from, below });
}

function headerFolder(db: Database, id: string): string | undefined {
  if (!columnsOf(db, 'composerHeaders').has('value')) return undefined;
  const select = sql<{ text: unknown }>(
    db,
    'SELECT CAST(value AS TEXT) AS text FROM composerHeaders WHERE composerId = ?',
  );
  return folderOf(parseJson(select.get(id)?.text));
}

function listedFolders(db: Database): Map<unknown, string | undefined> {
  const chats = asObjects(asObject(item(db, 'composer.composerHeaders')).allComposers);
  return new Map(chats.map((chat) => [chat.composerId, folderOf(chat)]));
}

/** `ItemTable` also holds the sign-in tokens. This is the only read of it, and its type allows two keys. */
export function item(db: Database, key: 'composer.composerHeaders' | 'composer.composerData'): unknown {
  if (!columnsOf(db, 'ItemTable').has('value')) return undefined;
  return parseJson(db.prepare('SELECT CAST(value AS TEXT) FROM ItemTable WHERE key = ?').pluck().get(key));
}
