import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openDatabase } from '../../main/stores/sqlite.ts';

export const T = Date.UTC(2026, 2, 9, 10);
export const dataFolder = (home) => join(home, '.local', 'share', 'opencode');

export const text = (words, fields = {}) => ({ type: 'text', text: words, ...fields });
export const tokens = (input, output, fields = {}) => ({
  input,
  output,
  reasoning: 0,
  cache: { read: 0, write: 0 },
  ...fields,
});
export const tool = (name, input, state = {}) => ({
  type: 'tool',
  tool: name,
  state: { status: 'completed', input, output: '', ...state },
});
export const user = (at, ...parts) => ({ data: { role: 'user', time: { created: T + at } }, parts });
export const assistant = (at, fields, ...parts) => ({
  data: { role: 'assistant', modelID: 'gpt-5', finish: 'stop', time: { created: T + at }, ...fields },
  parts,
});

/** A database that stays open as it does while OpenCode runs, and that gives up at once on any lock. */
export function liveStore(home, path = join(dataFolder(home), 'opencode.db')) {
  mkdirSync(dirname(path), { recursive: true });
  const db = openDatabase(path, { timeout: 0 });
  onTestFinished(() => db.close());
  db.pragma('journal_mode = WAL');
  db.pragma('wal_autocheckpoint = 0');
  db.exec(`
    CREATE TABLE session (id TEXT PRIMARY KEY, parent_id, directory, title, revert, share_url, time_created, time_updated);
    CREATE TABLE message (id TEXT PRIMARY KEY, session_id, time_created, time_updated, data);
    CREATE TABLE part (id TEXT PRIMARY KEY, message_id, session_id, time_updated, data);
    CREATE TABLE session_message (id TEXT PRIMARY KEY, session_id, type, seq, time_created, data);
    CREATE INDEX part_session_idx ON part (session_id)`);
  let rows = 0;
  const nextId = (prefix) => `${prefix}_${String(rows++).padStart(5, '0')}`;
  const append = (session, messages) =>
    messages.map(({ data, parts }) => {
      const id = nextId('msg');
      db.prepare('INSERT INTO message VALUES (?, ?, ?, 0, ?)').run(
        id,
        session,
        data.time.created,
        JSON.stringify(data),
      );
      for (const part of parts)
        db.prepare('INSERT INTO part VALUES (?, ?, ?, 0, ?)').run(nextId('prt'), id, session, JSON.stringify(part));
      return id;
    });
  const session = (id, messages, { at = 0, title = id, parent = null } = {}) => {
    db.prepare("INSERT INTO session VALUES (?, ?, '/work/atlas', ?, NULL, NULL, ?, ?)").run(
      id,
      parent,
      title,
      T + at,
      T + at,
    );
    return db.transaction(append)(id, messages);
  };
  return { db, path, session, append };
}
