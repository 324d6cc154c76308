import { createHash } from 'node:crypto';
import { EVENT_TYPES } from '../../shared/timeline.ts';
import { SEARCH_SCHEMA } from './search/schema.ts';

/** Any change to this text rebuilds the index. So does raising this number, for a change in what the rows mean. */
const MEANING = 10;

/** Every time zone is a whole number of these from UTC, so none straddles a local hour or midnight. */
export const QUARTER_HOUR_MS = 900_000;

/** So that a statement which adds many rows cannot fail halfway: see `rowWriter`. */
const CHECKED_AT_COMMIT = 'DEFERRABLE INITIALLY DEFERRED';

const TABLES = `-- ${MEANING}
CREATE TABLE scan_memory (key TEXT PRIMARY KEY, remembered TEXT NOT NULL);
CREATE TABLE scans (harness TEXT PRIMARY KEY, roots TEXT NOT NULL, problems TEXT NOT NULL);

CREATE TABLE sources (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  family TEXT NOT NULL,
  key TEXT NOT NULL,
  harness TEXT NOT NULL,
  path TEXT NOT NULL,
  folder TEXT NOT NULL,
  rank INTEGER NOT NULL,
  modified_at REAL NOT NULL,
  gone INTEGER NOT NULL,       -- Presence
  archived INTEGER,            -- the version in the archive that it is read from
  holds_forgotten INTEGER NOT NULL,
  stamp TEXT,                  -- null until the source has been read to its end
  revision INTEGER NOT NULL,
  problem_count INTEGER NOT NULL,
  report TEXT NOT NULL,        -- SourceReport
  UNIQUE (family, key)
);
CREATE INDEX sources_by_folder ON sources (folder);
CREATE TABLE source_details (
  source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
  descriptor TEXT NOT NULL,    -- Source
  checkpoint TEXT NOT NULL     -- Checkpoint
);
CREATE TABLE source_files (
  source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
  path TEXT NOT NULL,
  PRIMARY KEY (source, path)
) WITHOUT ROWID;
CREATE INDEX source_files_by_path ON source_files (path);
-- What the archive did with a source, for which stamp and settings.
CREATE TABLE keepings (
  source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
  done_for TEXT NOT NULL,
  state TEXT NOT NULL,
  failure TEXT
);
CREATE TABLE title_hints (
  source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
  folder TEXT NOT NULL,
  event_key TEXT NOT NULL,
  title TEXT NOT NULL,
  PRIMARY KEY (source, event_key)
) WITHOUT ROWID;
CREATE INDEX title_hints_by_folder ON title_hints (folder);

-- Several sources can hold one session. Each has a row; one of them is listed.
CREATE TABLE sessions (
  n INTEGER PRIMARY KEY AUTOINCREMENT, -- new whenever the source is decoded afresh
  id TEXT NOT NULL,
  source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
  key TEXT NOT NULL,
  harness TEXT NOT NULL,
  native_id TEXT,
  cwd TEXT,
  project TEXT,
  branch TEXT,
  named_parent TEXT,
  former_parent TEXT,          -- the one that an earlier version's own records name
  lineage TEXT,
  events INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  -- The link step fills in the rest.
  linked_revision INTEGER NOT NULL DEFAULT 0,
  listed INTEGER NOT NULL DEFAULT 0,
  parent_id TEXT,
  relation TEXT,
  title TEXT NOT NULL DEFAULT '',
  title_words TEXT NOT NULL DEFAULT '',
  models TEXT NOT NULL DEFAULT '[]',
  started_at INTEGER,
  updated_at INTEGER,
  prompts INTEGER NOT NULL DEFAULT 0,
  compactions INTEGER NOT NULL DEFAULT 0,
  input INTEGER,
  output INTEGER,
  cache_read INTEGER,
  cache_write INTEGER,
  cost REAL,
  unpriced INTEGER NOT NULL DEFAULT 0,
  -- How far the search stage has got: all up to one revision, and in its pass to the next, up to one event.
  searched_revision INTEGER NOT NULL DEFAULT 0,
  search_goal INTEGER NOT NULL DEFAULT 0,
  search_seq INTEGER NOT NULL DEFAULT 0,
  facts TEXT NOT NULL,         -- SessionFacts
  UNIQUE (source, key)
);
CREATE INDEX sessions_by_id ON sessions (id);
CREATE INDEX sessions_by_native_id ON sessions (native_id);
CREATE INDEX sessions_by_time ON sessions (updated_at) WHERE listed;
CREATE INDEX sessions_by_parent ON sessions (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX sessions_by_named_parent ON sessions (named_parent) WHERE named_parent IS NOT NULL;
CREATE INDEX sessions_by_former_parent ON sessions (former_parent) WHERE former_parent IS NOT NULL;
CREATE INDEX sessions_by_baton ON sessions (facts ->> 'batonFrom') WHERE facts ->> 'batonFrom' IS NOT NULL;
CREATE INDEX sessions_by_lineage ON sessions (lineage) WHERE lineage IS NOT NULL;

-- What filters and links need of an event. The rest is in its block.
CREATE TABLE events (
  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE ${CHECKED_AT_COMMIT},
  seq INTEGER NOT NULL,
  key TEXT NOT NULL,
  kind TEXT NOT NULL,
  type INTEGER NOT NULL,       -- its place in ${EVENT_TYPES}
  at INTEGER,
  gist INTEGER,                -- a checksum of how it begins
  model TEXT,
  failed INTEGER NOT NULL,
  copies INTEGER NOT NULL,
  abandoned INTEGER NOT NULL,
  copied INTEGER NOT NULL,
  inherited INTEGER NOT NULL DEFAULT 0,
  revision INTEGER NOT NULL,
  PRIMARY KEY (session, seq)
) WITHOUT ROWID;
CREATE UNIQUE INDEX events_by_key ON events (session, key);
CREATE INDEX failed_events ON events (session) WHERE failed;
-- Each page's events summed up, so that opening a session or appending to it reads few rows however long it is.
CREATE TABLE pages (
  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  page INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  -- Of the events that are not inherited:
  prompts INTEGER NOT NULL,
  compactions INTEGER NOT NULL,
  first_at INTEGER,
  last_at INTEGER,
  models TEXT NOT NULL,
  -- Of all:
  outline TEXT NOT NULL,       -- OutlineColumns
  start INTEGER NOT NULL,
  peak_seq INTEGER,            -- the request that was sent the most
  peak_tokens INTEGER,
  PRIMARY KEY (session, page)
) WITHOUT ROWID;
CREATE TABLE blocks (
  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  number INTEGER NOT NULL,
  packed BLOB NOT NULL,
  UNIQUE (session, number)
);
CREATE TABLE large_events (
  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  seq INTEGER NOT NULL,
  packed BLOB NOT NULL,
  UNIQUE (session, seq)
);

-- What compactions did to a session's rules. By id, so that it outlives a fresh decoding that changes no compaction.
CREATE TABLE rule_tallies (
  session_id TEXT PRIMARY KEY,
  checked TEXT NOT NULL,       -- while this holds, the stamp need not be worked out again
  stamp TEXT NOT NULL,         -- what the verdicts depend on
  kept INTEGER,                -- null: the analysis failed
  lost INTEGER,
  unknown INTEGER
) WITHOUT ROWID;
CREATE TABLE checkpoints (
  session INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
  revision INTEGER NOT NULL,
  basis TEXT NOT NULL,         -- the version of the analysis, and the user's marks
  digest TEXT NOT NULL,        -- Digest
  folded_to INTEGER NOT NULL,  -- the events before this one are not read again
  folded TEXT,                 -- their Digest
  secrets TEXT NOT NULL        -- of the whole history, each as its value and kind
);

-- The prices that the costs below were worked out with. Any but the current ones call for repricing.
CREATE TABLE pricings (stamp TEXT PRIMARY KEY) WITHOUT ROWID;
-- A part's name is as long as all the rest of a request.
CREATE TABLE request_parts (
  n INTEGER PRIMARY KEY,
  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  name TEXT NOT NULL,
  UNIQUE (session, name)
);
CREATE TABLE requests (
  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE ${CHECKED_AT_COMMIT},
  key TEXT NOT NULL,
  alias TEXT,                  -- a second key
  seq INTEGER NOT NULL,        -- the latest event when the request was first stated
  at INTEGER,
  model TEXT,
  branch TEXT,
  scope TEXT,
  calls INTEGER,               -- how many requests a sum stands for, where the store says
  input INTEGER NOT NULL,
  output INTEGER NOT NULL,
  cache_read INTEGER,
  cache_write INTEGER,
  cache_write_1h INTEGER,
  cost REAL,                   -- null: unpriced
  recorded_cost REAL,
  caveat TEXT,
  naive_tokens INTEGER NOT NULL, -- the sum over every statement of it
  running TEXT,                -- a running figure as it was stated, before what counts elsewhere is taken off
  copied INTEGER NOT NULL,
  inherited INTEGER NOT NULL DEFAULT 0,
  part INTEGER NOT NULL,       -- in request_parts
  place TEXT NOT NULL,         -- the rest of its RecordRef
  PRIMARY KEY (session, seq, key)
) WITHOUT ROWID;
CREATE UNIQUE INDEX requests_by_key ON requests (session, key);
CREATE INDEX requests_by_alias ON requests (session, alias) WHERE alias IS NOT NULL;
CREATE INDEX running_figures ON requests (session) WHERE running IS NOT NULL;
CREATE INDEX inherited_requests ON requests (session) WHERE inherited;
CREATE INDEX requests_by_quarter ON requests (session, at / ${QUARTER_HOUR_MS}) WHERE NOT inherited;
-- The requests that count, summed, so that a report reads a row for each stretch of work and not for each request.
CREATE TABLE quarter_sums (
  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  quarter INTEGER,
  model TEXT,
  branch TEXT,
  first_seq INTEGER NOT NULL,
  only_side INTEGER NOT NULL,  -- none was a turn of the conversation
  -- Sums, in the order of SUMS
  requests, input, output, cacheRead, cacheWrite, costUsd, unpricedRequests, inexactRequests,
  recordedCostUsd, recordedRequests, cacheable, uncountedSums
);
CREATE INDEX quarter_sums_by_session ON quarter_sums (session, quarter);
${SEARCH_SCHEMA}`;

export const SCHEMA_VERSION = createHash('sha1').update(TABLES).digest().readInt32BE() >>> 1;

/**
 * Every write of rows begins here. A process of another release, still running when the index is rebuilt, finds
 * its own table gone, and so cannot add rows in its own format.
 */
export const CLOCK = `clock_${SCHEMA_VERSION}`;

export const SCHEMA = `${TABLES}
CREATE TABLE ${CLOCK} (revision INTEGER NOT NULL);
INSERT INTO ${CLOCK} VALUES (unixepoch() * 1000); -- so that a rebuilt index repeats no revision`;
