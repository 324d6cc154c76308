import { BLOCK_EVENTS } from '../blocks.ts';

/** One letter for each event in a slot's `classes`. */
export const CLASSES = { said: 's', aside: 'a', work: 'w', absent: '-' } as const;

export const SEARCH_SCHEMA = `
-- Words only: the text stays in the blocks. The bulk is in the first column, whose entries are the smallest.
CREATE VIRTUAL TABLE search USING fts5 (body, call, file, content = '', contentless_delete = 1, tokenize = 'ascii');
-- A merge writes every word again, and costs far more than looking in a few dozen segments does.
INSERT INTO search (search, rank) VALUES ('hashsize', 67108864), ('pgsz', 8100), ('automerge', 64), ('crisismerge', 128);
-- A block's events are the rows of search from slot * ${BLOCK_EVENTS} on. FTS5 stores the gaps between a word's rows,
-- so dense numbers take less room than numbers that hold the session's.
CREATE TABLE search_slots (
  slot INTEGER PRIMARY KEY,
  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  block INTEGER NOT NULL,
  classes TEXT NOT NULL,
  UNIQUE (session, block)
);
CREATE TRIGGER unsearch AFTER DELETE ON search_slots BEGIN
  DELETE FROM search WHERE rowid >= old.slot * ${BLOCK_EVENTS} AND rowid < (old.slot + 1) * ${BLOCK_EVENTS};
END;
CREATE INDEX sessions_to_search ON sessions (updated_at) WHERE listed AND searched_revision < revision;
`;
