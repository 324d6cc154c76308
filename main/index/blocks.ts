import type { EventBody } from '../../shared/events.ts';
import type { JsonObject } from '../../shared/json.ts';
import { type Database, sql } from '../stores/sqlite.ts';
import { type Block, type StoredBody, type StoredEvent, unpackBlock, unpackBody } from './block-format.ts';
import { damagedIndex, unsealed } from './damage.ts';
import type { Need } from './packed-fields.ts';

/** Events are compressed this many at a time: alone they hardly shrink, and a page of the timeline needs a few blocks. */
export const BLOCK_EVENTS = 64;

const LARGE_CHARACTERS = 24_000;
export const PREVIEW_CHARACTERS = 4000;

export function blockOf(seq: number): number {
  return Math.floor(seq / BLOCK_EVENTS);
}

/** Undefined beyond the session's end, and once the session has been decoded afresh under another number. */
function fetchBlock(db: Database, session: number, number: number, need?: Need): Block | undefined {
  const query = sql<Buffer | null>(
    db,
    `SELECT packed FROM sessions LEFT JOIN blocks ON session = n AND number = :number
     WHERE n = :session AND events > :number * ${BLOCK_EVENTS}`,
  );
  const packed = query.pluck().get({ session, number });
  if (packed === null) throw damagedIndex('it lacks a block of events');
  return packed && unpackBlock(unsealed(packed), need);
}

export function readBlock(db: Database, session: number, number: number): StoredEvent[] {
  return fetchBlock(db, session, number)?.events() ?? [];
}

/** Reads single bodies of a session, large ones cut down. In rising order, each block is unpacked once. */
export function briefReader(db: Database, session: number, need?: Need): (seq: number) => StoredBody {
  let last: { number: number; block: Block | undefined } | undefined;
  return (seq) => {
    const number = blockOf(seq);
    if (last?.number !== number) last = { number, block: fetchBlock(db, session, number, need) };
    if (last.block) return last.block.bodyAt(seq % BLOCK_EVENTS);
    const isStillThere = sql(db, 'SELECT 1 FROM sessions WHERE n = ?').get(session) !== undefined;
    throw isStillThere ? damagedIndex(`it lacks event ${seq}`) : new Error(`The index lacks event ${seq}`);
  };
}

export function wholeBody(db: Database, session: number, seq: number, event: StoredBody): EventBody {
  if (!event.shortened) return event.body;
  const query = 'SELECT packed FROM sessions LEFT JOIN large_events ON session = n AND seq = ? WHERE n = ?';
  const packed = sql<Buffer | null>(db, query).pluck().get(seq, session);
  if (packed === null) throw damagedIndex('it lacks a large event');
  return packed ? unpackBody(unsealed(packed)) : event.body;
}

function characters(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 0;
  let sum = 0;
  for (const name in value) sum += characters((value as JsonObject)[name]);
  return sum;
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
