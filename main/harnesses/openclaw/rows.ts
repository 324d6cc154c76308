import { messageOf } from '../../../shared/errors.ts';
import { parseJson } from '../../../shared/json.ts';
import { collect } from '../../stores/access.ts';
import { columnsOf, readForeignDatabase } from '../../stores/foreign-database.ts';
import type { Row, RowsPart } from '../../stores/source.ts';
import { unzstd, unzstdWhole } from '../../stores/zstd.ts';
import type { Selector } from './catalogue.ts';

/** The type of a row that stands for one that cannot be read. It keeps the cause and what was stored. */
export const DAMAGED = 'carryover.damaged';

const PAGE_ROWS = 100;

interface EventRow {
  readonly seq: number;
  readonly json: string | null;
  readonly packed: Buffer | null;
}

export function readRows({ path, selector }: RowsPart): AsyncIterable<Row> {
  const selected: Selector = JSON.parse(selector);
  return selected[0] === 'events' ? eventRows(path, selected[1]) : archivedRows(path, selected);
}

async function* eventRows(path: string, id: string): AsyncGenerator<Row> {
  for (let after = -1; ; ) {
    const page = readForeignDatabase(path, (db) => {
      const packed = columnsOf(db, 'transcript_events').has('event_zstd') ? 'event_zstd' : 'NULL';
      const query = `SELECT seq, event_json AS json, ${packed} AS packed FROM transcript_events
        WHERE session_id = ? AND seq > ? ORDER BY seq LIMIT ${PAGE_ROWS}`;
      return db.prepare<[string, number], EventRow>(query).all(id, after);
    });
    for (const row of page) {
      after = row.seq;
      yield { row: `transcript_events/${row.seq}`, value: await eventOf(row) };
    }
    if (page.length < PAGE_ROWS) return;
  }
}

async function eventOf({ json, packed }: EventRow): Promise<unknown> {
  try {
    return parsed(json ?? String(await unzstdWhole(packed ?? Buffer.alloc(0))));
  } catch (error) {
    return { type: DAMAGED, cause: messageOf(error), stored: packed?.toString('base64') };
  }
}

function parsed(text: string): unknown {
  return parseJson(text) ?? { type: DAMAGED, cause: 'Not valid JSON', stored: text };
}

/** A deleted or cold transcript is one cell of JSON Lines. */
async function* archivedRows(path: string, [kind, id, generation]: Selector): AsyncGenerator<Row> {
  const table = kind === 'cold' ? 'session_transcript_cold_archives' : 'session_transcript_archives';
  const query = `SELECT archive_blob AS blob, ${kind === 'cold' ? "'zstd' AS " : ''}encoding FROM ${table}
    WHERE session_id = ? AND generation = ?`;
  const stored = readForeignDatabase(path, (db) =>
    db.prepare<unknown[], { blob: Buffer; encoding: string }>(query).get(id, generation),
  );
  if (!stored) return;
  const causes: string[] = [];
  const chunks = stored.encoding === 'zstd' ? unzstd(stored.blob, (cause) => causes.push(cause)) : [stored.blob];
  const lines = String(await collect(chunks)).split('\n');
  for (const [at, line] of lines.entries()) if (line.trim()) yield { row: `${table}/${at + 1}`, value: parsed(line) };
  if (causes[0]) yield { row: table, value: { type: DAMAGED, cause: causes[0] } };
}
