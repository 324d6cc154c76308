import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { EventBody, ImageRef } from '../../shared/events.ts';
import type { TiedRecord } from '../../shared/records.ts';
import { type Database, sql } from '../stores/sqlite.ts';

/** Events are compressed this many at a time: alone they hardly shrink, and a page of the timeline needs a few blocks. */
export const BLOCK_EVENTS = 64;

const LARGE_CHARACTERS = 24_000;
export const PREVIEW_CHARACTERS = 4000;

export interface StoredEvent {
  readonly key: string;
  /** Cut down when `shortened`; the whole body is then in `large_events`. */
  body: EventBody;
  shortened?: boolean;
  copied?: boolean;
  abandoned?: boolean;
  images?: ImageRef[];
  readonly records: TiedRecord[];
}

export function blockOf(seq: number): number {
  return Math.floor(seq / BLOCK_EVENTS);
}

/**
 * JSON Lines, so that one value can be parsed without the rest. Brotli, because blocks are read in the middle of a
 * synchronous fold and our zstd is asynchronous.
 */
export function pack(values: readonly unknown[]): Buffer {
  const bytes = Buffer.from(values.map((value) => JSON.stringify(value)).join('\n'));
  const params = { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_SIZE_HINT]: bytes.length };
  return brotliCompressSync(bytes, { params, chunkSize: Math.max(16_384, bytes.length >> 1) });
}

function linesOf(row: { packed: Buffer } | undefined): Buffer[] {
  if (!row) return [];
  const bytes = brotliDecompressSync(row.packed, { chunkSize: 262_144 });
  const lines: Buffer[] = [];
  let from = 0;
  for (let end = bytes.indexOf(10); end >= 0; from = end + 1, end = bytes.indexOf(10, from)) {
    lines.push(bytes.subarray(from, end));
  }
  return [...lines, bytes.subarray(from)];
}

function parsed<Value>(line: Buffer | undefined): Value | undefined {
  return line && JSON.parse(line.toString());
}

function blockLines(db: Database, session: number, number: number): Buffer[] {
  return linesOf(
    sql<{ packed: Buffer }>(db, 'SELECT packed FROM blocks WHERE session = ? AND number = ?').get(session, number),
  );
}

export function readBlock(db: Database, session: number, number: number): StoredEvent[] {
  return blockLines(db, session, number).flatMap((line) => parsed<StoredEvent>(line) ?? []);
}

/** Reads single events of a session. In rising order, each block is unpacked once. */
export function eventReader(db: Database, session: number): (seq: number) => StoredEvent | undefined {
  let block: { number: number; lines: Buffer[] } | undefined;
  return (seq) => {
    const number = blockOf(seq);
    if (block?.number !== number) block = { number, lines: blockLines(db, session, number) };
    return parsed(block.lines[seq % BLOCK_EVENTS]);
  };
}

export function wholeBody(db: Database, session: number, seq: number, event: StoredEvent): EventBody {
  if (!event.shortened) return event.body;
  const query = sql<{ packed: Buffer }>(db, 'SELECT packed FROM large_events WHERE session = ? AND seq = ?');
  return parsed(linesOf(query.get(session, seq))[0]) ?? event.body;
}

function characters(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 0;
  return Object.values(value).reduce((sum: number, item) => sum + characters(item), 0);
}

export function isLarge(body: EventBody): boolean {
  return characters(body) > LARGE_CHARACTERS;
}

/** Both ends of a text, as an error is usually at the end of its output. */
function ends(text: string): string {
  if (text.length <= PREVIEW_CHARACTERS) return text;
  return `${text.slice(0, PREVIEW_CHARACTERS / 2)}\n…\n${text.slice(-PREVIEW_CHARACTERS / 2)}`;
}

/** Enough of a large event to draw its row. Whole files and diffs go rather than be shown in part. */
export function previewOf(body: EventBody): EventBody {
  const text = ends(body.text);
  if (body.kind === 'compaction') return { ...body, text, compaction: { ...body.compaction, kept: {} } };
  if (body.kind !== 'tool') return { ...body, text };
  const { fileContent: _content, edits, input, command, subject, ...call } = body.tool;
  const diffs = edits?.map(({ contentBefore: _before, contentAfter: _after, ...diff }) => diff);
  const tool = {
    ...call,
    input: input && ends(input),
    command: command && ends(command),
    subject: subject && ends(subject),
    edits: characters(diffs) < LARGE_CHARACTERS ? diffs : edits?.map(({ path, change }) => ({ path, change })),
  };
  return { ...body, text, tool };
}
