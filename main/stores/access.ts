import { accessSync, closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { parseJson } from '../../shared/json.ts';
import { describeFailure } from './failures.ts';
import { jsonBytes } from './json-size.ts';
import { withoutByteOrderMark } from './lines.ts';
import { Scanner } from './scanner.ts';
import {
  type ExcerptPart,
  type FilePart,
  isFilePart,
  type Part,
  type Row,
  type RowsPart,
  type Source,
  type SourceRecord,
} from './source.ts';

type Stream<Item> = Iterable<Item> | AsyncIterable<Item>;

/** Fetches the content of a source's parts, from wherever it is kept. */
export interface PartAccess {
  /** The source with the sizes that its files have now. */
  latest(source: Source): Source;
  /** The file's bytes as they are stored, from `start` up to `end`. */
  bytes(part: FilePart, start: number, end: number): Stream<Buffer>;
  records(part: ExcerptPart | RowsPart): Stream<SourceRecord>;
}

export type RowReader = (part: RowsPart) => Promise<Stream<Row>>;

const CHUNK_BYTES = 1024 * 1024;

/** Reads the harness's own files. */
export function liveAccess(readRows: RowReader | undefined): PartAccess {
  return {
    latest: (source) => ({ ...source, parts: source.parts.map(latestPart) }),
    bytes: (part, start, end) => fileBytes(part.path, start, end),
    records: (part) => (part.format === 'excerpt' ? excerptRecords(part) : rowRecords(part, readRows)),
  };
}

function latestPart(part: Part): Part {
  return (isFilePart(part) && new Scanner().file(part)[0]) || part;
}

/** Why a part cannot be opened now, if it cannot. */
export function obstacleTo(part: { readonly path: string; readonly format?: Part['format'] }): string | undefined {
  try {
    // Closing a database's file would drop the locks that SQLite holds on it in this process.
    if (part.format === 'rows') accessSync(part.path, constants.R_OK);
    else fileBytes(part.path, 0, 0).next();
    return undefined;
  } catch (error) {
    return describeFailure(error);
  }
}

/** Copies nothing where there is only one. */
export function joined(chunks: readonly Buffer[]): Buffer {
  return chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
}

export async function collect(chunks: Stream<Buffer>): Promise<Buffer> {
  const all: Buffer[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return joined(all);
}

export function* fileBytes(path: string, start: number, end: number): Generator<Buffer> {
  // Opening a named pipe would wait for a writer for ever.
  const file = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  try {
    if (!fstatSync(file).isFile()) throw new Error('it is not a regular file');
    for (let at = start; at < end; ) {
      const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - at));
      const length = readSync(file, chunk, 0, chunk.length, at);
      if (length === 0) return;
      at += length;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(file);
  }
}

function* excerptRecords(part: ExcerptPart): Generator<SourceRecord> {
  for (const [line, offset, bytes] of part.picks) {
    const text = Buffer.concat([...fileBytes(part.path, offset, offset + bytes)]).toString();
    const value = parseJson(withoutByteOrderMark(text));
    if (value !== undefined) yield { ref: { part: part.name, line, offset, bytes }, value };
  }
}

async function* rowRecords(part: RowsPart, readRows: RowReader | undefined): AsyncGenerator<SourceRecord> {
  if (!readRows) throw new Error('its harness has no reader of rows');
  for await (const { row, value } of await readRows(part)) {
    yield { ref: { part: part.name, row, bytes: jsonBytes(value) }, value };
  }
}
