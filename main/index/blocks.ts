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

/** Brotli, because blocks are read in the middle of a synchronous fold and our zstd is asynchronous. */
export function pack(value: unknown): Buffer {
  const bytes = Buffer.from(JSON.stringify(value));
  const params = { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_SIZE_HINT]: bytes.length };
  return brotliCompressSync(bytes, { params, chunkSize: Math.max(16_384, bytes.length >> 1) });
}

function unpack<Value>(row: { packed: Buffer } | undefined): Value | undefined {
  return row && JSON.parse(brotliDecompressSync(row.packed, { chunkSize: 262_144 }).toString());
}

export function readBlock(db: Database, session: number, number: number): StoredEvent[] {
  const query = sql<{ packed: Buffer }>(db, 'SELECT packed FROM blocks WHERE session = ? AND number = ?');
  return unpack(query.get(session, number)) ?? [];
}

export function wholeBody(db: Database, session: number, seq: number, event: StoredEvent): EventBody {
  if (!event.shortened) return event.body;
  const query = sql<{ packed: Buffer }>(db, 'SELECT packed FROM large_events WHERE session = ? AND seq = ?');
  return unpack(query.get(session, seq)) ?? event.body;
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
