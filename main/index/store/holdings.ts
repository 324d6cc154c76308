import { statSync } from 'node:fs';
import type { ByteBreakdown } from '../../../shared/records.ts';
import type { StoreContents } from '../../../shared/store.ts';
import { isFilePart, type Source } from '../../stores/source.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { tokensIn } from '../request-rows.ts';
import type { SourceReport } from '../source-rows.ts';
import { addBytes, NO_BYTES, totalBytes } from '../write/part-bytes.ts';

/** A source with what was measured while it was read. */
export interface Holding {
  readonly n: number;
  readonly harness: string;
  readonly source: Source;
  readonly report: SourceReport;
  /** Every session in it is listed from another source, as with a file that was copied. */
  readonly isDuplicate: boolean;
}

const SELECT_HOLDINGS = `
  SELECT n, harness, descriptor, report,
    (SELECT min(NOT listed AND EXISTS (SELECT 1 FROM sessions AS twin WHERE twin.id = own.id AND twin.listed))
     FROM sessions AS own WHERE own.source = sources.n) AS isDuplicate
  FROM sources JOIN source_details ON source = n`;

function holdings(db: Database, condition: string, value: unknown): Holding[] {
  type Row = { n: number; harness: string; descriptor: string; report: string; isDuplicate: number | null };
  return sql<Row>(db, `${SELECT_HOLDINGS} WHERE ${condition}`)
    .all(value)
    .map(({ n, harness, descriptor, report, isDuplicate }) => ({
      n,
      harness,
      source: JSON.parse(descriptor),
      report: JSON.parse(report),
      isDuplicate: isDuplicate === 1,
    }));
}

export function holdingsOfSource(db: Database, source: number): Holding[] {
  return holdings(db, 'n = ?', source);
}

/** Those that are still on disk. */
export function holdingsOfHarness(db: Database, harness: string): Holding[] {
  return holdings(db, 'harness = ? AND NOT gone', harness);
}

export function sessionsIn(db: Database, held: readonly Holding[]): { n: number; listed: number }[] {
  const query = 'SELECT n, listed FROM sessions WHERE source IN (SELECT value FROM json_each(?))';
  return sql<{ n: number; listed: number }>(db, query).all(JSON.stringify(held.map(({ n }) => n)));
}

function diskBytes({ report: { diskBytes: bytes }, isDuplicate }: Holding): ByteBreakdown {
  return isDuplicate ? { ...bytes, conversation: 0, copies: bytes.copies + bytes.conversation } : bytes;
}

type Sizes = Pick<StoreContents, 'bytes' | 'contentBytes' | 'isShared'>;

export function measureBytes(held: readonly Holding[]): Sizes {
  return {
    bytes: held.map(diskBytes).reduce(addBytes, NO_BYTES),
    contentBytes: held.reduce((sum, { report }) => sum + totalBytes(report.bytes), 0),
    isShared: held.some(({ source }) => !source.parts.every(isFilePart)),
  };
}

/** As `measureBytes`, with the rest of each database or shared file, which is no one session's, as bookkeeping. */
export function measureWholeFiles(held: readonly Holding[]): Sizes {
  const { bytes, contentBytes, isShared } = measureBytes(held);
  const sizes = new Map<string, number>();
  for (const part of held.flatMap(({ source }) => source.parts)) {
    if (isFilePart(part)) sizes.set(part.path, part.size);
    else if (!sizes.has(part.path)) sizes.set(part.path, sizeOf(part.path) + sizeOf(`${part.path}-wal`));
  }
  const onDisk = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  // Rows can be longer as JSON than they are in their file.
  const rest = Math.max(-bytes.bookkeeping, onDisk - totalBytes(bytes));
  return { bytes: { ...bytes, bookkeeping: bytes.bookkeeping + rest }, contentBytes: contentBytes + rest, isShared };
}

function sizeOf(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : 0;
}

type Counts = Pick<StoreContents, 'events' | 'statements' | 'storedOnce' | 'tokens' | 'naiveTokens'>;

/**
 * Over a whole store, what a fork or a second file repeats is one more statement. One session's events are all its
 * own, as its Events table has them.
 */
export function countStatements(db: Database, sessions: readonly number[], scope: 'session' | 'store'): Counts {
  const from = (table: string): string =>
    `FROM ${table} JOIN sessions ON n = session WHERE session IN (SELECT value FROM json_each(:sessions))`;
  const first = 'listed AND NOT inherited';
  const isEvent = scope === 'store' ? first : '1';
  const counts = sql<Counts>(
    db,
    `SELECT * FROM
       (SELECT total(${isEvent}) AS events, total(copies) AS statements, total(${isEvent} AND copies = 1) AS storedOnce
        ${from('events')}),
       (SELECT sum(iif(${first}, ${tokensIn('r')}, 0)) AS tokens,
          sum(naive_tokens) AS naiveTokens
        ${from('requests AS r')})`,
  ).get({ sessions: JSON.stringify(sessions) });
  if (!counts) throw new Error('An aggregate gave no row');
  return counts;
}
