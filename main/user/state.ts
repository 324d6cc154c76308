import { join } from 'node:path';
import type { Database } from '../stores/sqlite.ts';
import { openVersioned } from './own-database.ts';

const VERSION_1 = `
CREATE TABLE session_labels (
  session_id TEXT PRIMARY KEY,
  starred INTEGER NOT NULL DEFAULT 0,
  title TEXT
) WITHOUT ROWID;
CREATE TABLE marks (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  session_id TEXT NOT NULL,
  kind TEXT NOT NULL, -- 'dismissed' or 'rule'
  item_id TEXT NOT NULL,
  text TEXT NOT NULL,
  UNIQUE (session_id, item_id)
);
CREATE TABLE plan_tasks (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  session_id TEXT, -- null in a project's own plan
  project TEXT,
  phase TEXT NOT NULL,
  text TEXT NOT NULL,
  done INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE forgotten (session_id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE work_statuses (session_id TEXT PRIMARY KEY, status TEXT NOT NULL, changed_at INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE handoffs (
  session_id TEXT PRIMARY KEY,
  harness TEXT NOT NULL,
  title TEXT NOT NULL,
  worktree TEXT NOT NULL,
  cause TEXT NOT NULL,
  saved_at INTEGER NOT NULL,
  as_of INTEGER NOT NULL,
  transcript TEXT,
  transcript_bytes INTEGER,
  note TEXT,
  taken_by TEXT,
  digest TEXT NOT NULL
);
CREATE INDEX handoffs_by_worktree ON handoffs (worktree, saved_at);
CREATE TABLE hooked_sessions (
  session_id TEXT PRIMARY KEY,
  asked INTEGER NOT NULL DEFAULT 0,
  briefed INTEGER NOT NULL DEFAULT 0,
  context_window INTEGER
) WITHOUT ROWID;
`;

const VERSION_2 = `
CREATE TABLE short_copies (
  session_id TEXT NOT NULL,
  stamp TEXT NOT NULL,
  copied_at INTEGER NOT NULL,
  seen_until INTEGER,
  PRIMARY KEY (session_id, stamp)
) WITHOUT ROWID;
ALTER TABLE hooked_sessions ADD COLUMN rebriefed_at INTEGER;
`;

export function statePath(dataDir: string): string {
  return join(dataDir, 'state.db');
}

/** What the user has said about sessions, and what no file tells any more. It refers to them by id, so it outlives the index. */
export function openState(dataDir: string): Database {
  return openVersioned(statePath(dataDir), [VERSION_1, VERSION_2]);
}
