import { BLOCK_EVENTS } from '../blocks.ts';

/** One letter for each event in a slot's `classes`. */
export const CLASSES = { said: 's', aside: 'a', work: 'w', absent: '-' } as const;

export const SEARCH_SCHEMA = `
-- The words of some events, written once and never changed. docs/search.md says why this is not FTS5.
CREATE TABLE search_segments (
  first_slot INTEGER PRIMARY KEY AUTOINCREMENT, -- never used twice
  slots INTEGER NOT NULL,
  events INTEGER NOT NULL,
  standing INTEGER NOT NULL,   -- how many of those have neither changed nor gone since
  characters INTEGER NOT NULL,
  texts INTEGER NOT NULL,
  positions INTEGER NOT NULL   -- one for each word, and one after each text
);
CREATE TABLE search_leaves (
  segment INTEGER NOT NULL REFERENCES search_segments ON DELETE CASCADE,
  last_head INTEGER NOT NULL,  -- or -1 for the segment's Layout
  packed BLOB NOT NULL,
  UNIQUE (segment, last_head)
);
-- What a segment holds of a block. Its events are the rows from slot * ${BLOCK_EVENTS} on.
CREATE TABLE search_slots (
  slot INTEGER PRIMARY KEY,
  segment INTEGER NOT NULL,
  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  block INTEGER NOT NULL,
  classes TEXT NOT NULL,
  standing INTEGER AS (length(replace(classes, '${CLASSES.absent}', '')))
);
CREATE INDEX search_slots_by_block ON search_slots (session, block);
CREATE TRIGGER slot_changed AFTER UPDATE ON search_slots BEGIN
  UPDATE search_segments SET standing = standing - old.standing + new.standing WHERE first_slot = old.segment;
  DELETE FROM search_slots WHERE slot = new.slot AND standing = 0;
END;
CREATE TRIGGER slot_deleted AFTER DELETE ON search_slots BEGIN
  UPDATE search_segments SET standing = standing - old.standing WHERE first_slot = old.segment;
  DELETE FROM search_segments WHERE first_slot = old.segment AND standing = 0;
END;
CREATE INDEX sessions_to_search ON sessions (updated_at) WHERE listed AND searched_revision < revision;
`;
