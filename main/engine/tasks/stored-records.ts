import type { StoredRecords, StoredRow } from '../../../shared/store.ts';
import { readIndex } from '../../index/database.ts';
import { readEvents } from '../../index/query/events.ts';
import { getSession } from '../../index/query/sessions.ts';
import { readJob } from '../../index/source-rows.ts';
import type { Context } from '../context.ts';

/** Every record behind a session's events, as its files have them. Rows of a database keep the order of their events. */
export function storedRecords({ index }: Context, id: string): StoredRecords {
  return readIndex(index, () => {
    const session = getSession(index, id);
    const parts = readJob(index, session.source)?.source.parts ?? [];
    const files = new Map(parts.map(({ name }, at) => [name, at]));
    const placed: { file: number; offset: number; row: StoredRow }[] = [];
    for (const { seq, records } of readEvents(index, session, { brief: true })) {
      for (const { role, part, line, row, pointer, offset = 0, bytes } of records) {
        const file = files.get(part) ?? 0;
        placed.push({ file, offset, row: [seq, role, file, line ?? row ?? pointer ?? null, bytes] });
      }
    }
    placed.sort((a, b) => a.file - b.file || a.offset - b.offset);
    return { files: parts.map(({ path }) => path), rows: placed.map(({ row }) => row) };
  });
}
