import type { ByteBreakdown, Problem } from '../../shared/records.ts';
import type { Harness } from '../harnesses/harness.ts';
import { type Cursor, sourceStamp } from '../stores/cursor.ts';
import type { Source } from '../stores/source.ts';
import { type Database, sql } from '../stores/sqlite.ts';
import type { Archived, Presence } from './presence.ts';
import type { ClassedBytes } from './write/byte-tally.ts';

/** A source to bring up to date. */
export interface Job {
  readonly harness: string;
  readonly source: Source;
  /** Set when the archive stands in for the harness's files. */
  readonly archived?: Archived;
  /** Made from what the index knows, without a look at the folders, so its list of parts can be out of date. */
  readonly isFollowUp?: boolean;
  /** Reading it brought a worker down. It is recorded as a problem, and tried again when it changes. */
  readonly failure?: string;
}

export interface PartProgress {
  cursor?: Cursor;
  bytes: ClassedBytes;
  /** The first few; `problemCount` has them all. */
  problems: Problem[];
  problemCount: number;
  /** A fault that the next read may not meet, such as a half-written last line. */
  passingProblem?: Problem;
  unknown: [type: string, count: number][];
}

/** All that any process needs to go on decoding a source. */
export interface Checkpoint {
  /** Which decoder, with which hints, got this far. */
  readonly reader: string;
  readonly parts: [name: string, progress: PartProgress][];
  /** Absent for a decoder that cannot resume. */
  readonly state?: unknown;
  readonly expectsNoEvents?: boolean;
}

export interface SourceReport {
  readonly problems: readonly Problem[];
  readonly unknown: readonly (readonly [type: string, count: number])[];
  /** Of the content as it is read: after decompression, and only this source's share of a common file. */
  readonly bytes: ByteBreakdown;
  /** The same, with each compressed file at its size on disk. */
  readonly diskBytes: ByteBreakdown;
  /** Set when a file could not be opened: a change of its permissions is then worth another try. */
  readonly unreadable?: boolean;
}

export interface SourceRow {
  readonly n: number;
  readonly stamp: string | null;
  readonly revision: number;
}

export function jobStamp(harness: Harness, source: Source | { readonly stamp: string }): string {
  return `${harness.id} ${harness.decoderVersion} ${'stamp' in source ? source.stamp : sourceStamp(source)}`;
}

export function findSource(db: Database, family: string, key: string): SourceRow | undefined {
  return sql<SourceRow>(db, 'SELECT n, stamp, revision FROM sources WHERE family = ? AND key = ?').get(family, key);
}

/** The keys of the sources that had one of these files when they were last read. */
export function keysHolding(db: Database, family: string, paths: readonly string[]): string[] {
  const query = `SELECT sources.key FROM json_each(?) AS asked CROSS JOIN source_files ON source_files.path = asked.value
    CROSS JOIN sources ON n = source WHERE family = ?`;
  return sql<string>(db, query).pluck().all(JSON.stringify(paths), family);
}

export function readCheckpoint(db: Database, source: number): Checkpoint | undefined {
  const row = sql<{ checkpoint: string }>(db, 'SELECT checkpoint FROM source_details WHERE source = ?').get(source);
  return row && JSON.parse(row.checkpoint);
}

/** The source as it was when it was last read. */
export function readJob(db: Database, source: number): Job | undefined {
  const row = sql<{ harness: string; descriptor: string; archived: number | null; gone: Presence }>(
    db,
    'SELECT harness, descriptor, archived, gone FROM sources JOIN source_details ON source = n WHERE n = ?',
  ).get(source);
  if (!row) return undefined;
  const archived = row.archived === null ? undefined : { version: row.archived, presence: row.gone };
  return { harness: row.harness, source: JSON.parse(row.descriptor), archived };
}
