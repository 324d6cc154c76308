/** Lists what an agent's database holds. It can hold logins too, so only these tables and columns are asked for. */
import { asObject, asString, asTime, type JsonObject, parseJson } from '../../../shared/json.ts';
import { columnsOf } from '../../stores/foreign-database.ts';
import type { Database } from '../../stores/sqlite.ts';
import { type Registered, registeredOf } from './register.ts';

export type Selector = readonly [table: 'events' | 'archive' | 'cold', id: string, generation?: string];

export interface Transcript {
  readonly selector: Selector;
  readonly stamp: string;
  readonly modifiedAt: number;
  /** The name of the file that holds the same, or holds it in the row's stead. */
  readonly fileName?: string;
}

export interface Catalogue {
  readonly register: readonly Registered[];
  readonly transcripts: readonly Transcript[];
  /** Cold transcripts that lie in files, whose names are hashes. */
  readonly coldFiles: readonly (readonly [name: string, id: string])[];
}

export function readCatalogue(db: Database): Catalogue {
  if (!db.prepare('SELECT 1 FROM sqlite_master').get()) throw new Error('the database is empty');
  const windows = select(db, 'session_windows', WINDOW_COLUMNS);
  const cold = select(db, 'session_transcript_cold_archives', [...ARCHIVE_COLUMNS, 'storage', 'archived_at']);
  const archives = select(db, 'session_transcript_archives', [...ARCHIVE_COLUMNS, 'created_at']);
  return {
    register: registerOf(windows, select(db, 'session_nodes', NODE_COLUMNS)),
    transcripts: [
      ...liveTranscripts(db, windows),
      ...archives.map((row) => archived('archive', row)),
      ...cold.filter(({ storage }) => storage === 'sqlite').map((row) => archived('cold', row)),
    ],
    coldFiles: cold
      .filter(({ storage }) => storage === 'file')
      .map((row) => [`${row.archive_name}`, `${row.session_id}`]),
  };
}

const WINDOW_COLUMNS = [
  'session_id',
  'session_key',
  'previous_session_id',
  'reason',
  'spawned_by',
  'display_name',
  'created_at',
  'transcript_updated_at',
];
const NODE_COLUMNS = [
  'session_key',
  'current_session_id',
  'label',
  'display_name',
  'spawned_by',
  'fork_source_session_id',
  'entry_json',
];
const ARCHIVE_COLUMNS = ['session_id', 'generation', 'archive_name', 'archive_sha256'];

/** Those of the columns that this generation of the schema has. */
function select(db: Database, table: string, wanted: readonly string[]): JsonObject[] {
  const present = columnsOf(db, table);
  const columns = wanted.filter((column) => present.has(column));
  return columns.length > 0 ? db.prepare<[], JsonObject>(`SELECT ${columns.join()} FROM ${table}`).all() : [];
}

function registerOf(windows: readonly JsonObject[], nodes: readonly JsonObject[]): Registered[] {
  const nodeOf = new Map(nodes.map((node) => [node.session_key, node]));
  return windows.map((window) => {
    const node = nodeOf.get(window.session_key) ?? {};
    const isCurrent = node.current_session_id === window.session_id;
    const own = isCurrent ? node : {};
    const known = registeredOf(
      asString(window.session_key),
      `${window.session_id}`,
      asObject(parseJson(own.entry_json)),
    );
    return {
      ...known,
      isCurrent,
      startedAt: asTime(window.created_at),
      title: asString(own.label) || asString(own.display_name) || asString(window.display_name) || known.title,
      spawnedBy: asString(window.spawned_by ?? node.spawned_by) ?? known.spawnedBy,
      previousId: asString(window.previous_session_id),
      forkedFromId: asString(node.fork_source_session_id),
      reason: asString(window.reason),
    };
  });
}

function liveTranscripts(db: Database, windows: readonly JsonObject[]): Transcript[] {
  if (columnsOf(db, 'transcript_events').size === 0) return [];
  const updatedAt = new Map(windows.map((row) => [row.session_id, row.transcript_updated_at]));
  const marks = select(db, 'transcript_rewrite_watermarks', ['session_id', 'generation']);
  const generations = new Map(marks.map((row) => [row.session_id, row.generation]));
  // Where the database does not itself say that events were rewritten, only their size can, which costs a scan.
  const size = marks.length > 0 ? '0' : 'total(octet_length(event_json))';
  const rows = db.prepare<[], JsonObject>(
    `SELECT totals.*, created_at FROM (
       SELECT session_id, count(*) AS count, max(seq) AS seq, ${size} AS size FROM transcript_events GROUP BY session_id
     ) AS totals JOIN transcript_events USING (session_id, seq)`,
  );
  return rows.all().map(({ session_id: id, ...totals }) => ({
    selector: ['events', `${id}`],
    stamp: [...Object.values(totals), updatedAt.get(id), generations.get(id)].join(':'),
    modifiedAt: asTime(totals.created_at) ?? 0,
  }));
}

function archived(table: Selector[0], row: JsonObject): Transcript {
  return {
    selector: [table, `${row.session_id}`, `${row.generation}`],
    stamp: `${row.archive_sha256}`,
    modifiedAt: asTime(row.created_at ?? row.archived_at) ?? 0,
    fileName: asString(row.archive_name),
  };
}
