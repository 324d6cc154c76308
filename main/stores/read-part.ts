import { messageOf } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import { isObject, type JsonObject, parseJson } from '../../shared/json.ts';
import type { RecordRef } from '../../shared/records.ts';
import { collect, type PartAccess } from './access.ts';
import { gunzip } from './gzip.ts';
import { type Line, LineSplitter, MAX_LINE_BYTES, type Position, withoutByteOrderMark } from './lines.ts';
import type { FilePart, Part, SourceRecord } from './source.ts';
import { unzstd } from './zstd.ts';

export interface RecordSink {
  record(record: SourceRecord): void;
  problem(message: string, line?: number): void;
  /** A last line that is not whole. The next read starts before it. */
  unfinished(line: number): void;
  /** Every record before `position` has been given. In an excerpt or rows, `line` counts records. */
  reached(position: Position): Promise<void>;
}

export const START: Position = { offset: 0, line: 0 };

/** Real records stay under 50. Some thousands would overflow the stack wherever a record is written out again. */
const MAX_NESTING = 500;
/** Beyond this, a compressed file has a byte for each line, or a tiny one could keep a reader busy for an hour. */
const LINES_OF_ANY_SIZE = 100_000;
const LIMIT_IN_WORDS = `${MAX_LINE_BYTES / 1024 / 1024} MB`;

export async function readPart(part: Part, access: PartAccess, from: Position, sink: RecordSink): Promise<void> {
  switch (part.format) {
    case 'opaque':
      return sink.reached({ offset: part.size, line: 0 });
    case 'jsonl':
    case 'lines':
      return readLines(part, access, from, sink);
    case 'json':
    case 'text':
      return readDocument(part, access, sink);
    case 'excerpt':
    case 'rows': {
      let [offset, line] = [0, 0];
      for await (const record of access.records(part)) {
        offset += record.ref.bytes;
        if (++line > from.line) sink.record(record);
      }
      return sink.reached({ offset, line });
    }
  }
}

/** A file's bytes after any decompression, from an offset in those bytes. */
export async function* contentOf(
  part: FilePart,
  access: PartAccess,
  start: number,
  report: (message: string) => void,
): AsyncGenerator<Buffer> {
  if (!part.compression) return yield* access.bytes(part, start, part.size);
  let skip = start;
  const decompress = part.compression === 'gzip' ? gunzip : unzstd;
  for await (const chunk of decompress(await collect(access.bytes(part, 0, part.size)), report)) {
    if (skip < chunk.length) yield chunk.subarray(skip);
    skip = Math.max(0, skip - chunk.length);
  }
}

function refuseUtf16(bytes: Buffer): void {
  const mark = bytes.length >= 2 ? bytes.readUInt16LE(0) : 0;
  if (mark === 0xfeff || mark === 0xfffe) throw new Error('it was saved as UTF-16; save it as UTF-8');
}

async function readLines(part: FilePart, access: PartAccess, from: Position, sink: RecordSink): Promise<void> {
  const splitter = new LineSplitter(from);
  const mostLines = part.compression ? Math.max(LINES_OF_ANY_SIZE, part.size) : Number.POSITIVE_INFINITY;
  let position = from;
  let atStart = from.offset === 0;
  for await (const chunk of contentOf(part, access, from.offset, (message) => sink.problem(message))) {
    if (atStart) refuseUtf16(chunk);
    atStart = false;
    let last: Line | undefined;
    for (last of splitter.push(chunk)) {
      if (last.line > mostLines) throw new Error(`it expands to more than ${formatCount(mostLines)} lines`);
      takeLine(part, last, sink);
    }
    if (last) position = { offset: last.offset + last.bytes, line: last.line };
    await sink.reached(position);
  }
  const rest = splitter.rest();
  if (!rest || rest.text?.trim() === '') return sink.reached(position);
  if (part.format === 'jsonl' && rest.text !== null && !isObject(parseJson(rest.text))) {
    sink.unfinished(rest.line);
    return sink.reached(position);
  }
  takeLine(part, rest, sink);
  // Its line feed, when it comes, ends this same line.
  return sink.reached({ offset: rest.offset + rest.bytes, line: rest.line - 1 });
}

function takeLine(part: FilePart, { line, offset, bytes, text }: Line, sink: RecordSink): void {
  const ref = { part: part.name, line, offset, bytes };
  if (text === null) sink.problem(`The line is longer than ${LIMIT_IN_WORDS}`, line);
  else if (part.format === 'lines') sink.record({ ref, value: text });
  else takeJson(text, ref, sink);
}

function takeJson(text: string, ref: RecordRef, sink: RecordSink): void {
  if (text.trim() === '') return;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // The parser quotes the text that it choked on, which may be a secret.
    const cause = messageOf(error).replace(/, (\.\.\.)?".*$/s, '');
    sink.problem(`Not valid JSON: ${cause}`, ref.line);
    return;
  }
  if (text.length > 2 * MAX_NESTING && isDeeperThan(value, MAX_NESTING)) {
    sink.problem(`The JSON is nested more than ${MAX_NESTING} levels deep`, ref.line);
  } else sink.record({ ref, value });
}

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((item) => isDeeperThan(item, levels - 1));
  for (const name in value) if (isDeeperThan((value as JsonObject)[name], levels - 1)) return true;
  return false;
}

async function readDocument(part: FilePart, access: PartAccess, sink: RecordSink): Promise<void> {
  if (part.size > MAX_LINE_BYTES) throw new Error(`it is one document of more than ${LIMIT_IN_WORDS}`);
  const bytes = await collect(contentOf(part, access, 0, (message) => sink.problem(message)));
  refuseUtf16(bytes);
  const ref = { part: part.name, offset: 0, bytes: bytes.length };
  const text = withoutByteOrderMark(bytes.toString());
  if (part.format === 'text') sink.record({ ref, value: text });
  else takeJson(text, ref, sink);
  await sink.reached({ offset: bytes.length, line: 0 });
}
