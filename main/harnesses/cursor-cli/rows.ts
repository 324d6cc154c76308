import { asObject, asString } from '../../../shared/json.ts';
import { columnsOf, readForeignDatabase } from '../../stores/foreign-database.ts';
import type { Row } from '../../stores/source.ts';
import { type BlobStore, blobRows } from './blob-rows.ts';
import { parseWithoutKeys } from './credentials.ts';
import { BLOB_PREFIX, META_ROW } from './layout.ts';

/** Blobs are only ever added, so the many short reads of one walk agree with each other. */
export function* storeRows(path: string): Generator<Row> {
  const text = readForeignDatabase(path, (db) => {
    if (!columnsOf(db, 'blobs').has('data')) throw new Error('it has no table of blobs');
    return db.prepare<[], string | null>("SELECT CAST(value AS TEXT) FROM meta WHERE key = '0'").pluck().get();
  });
  if (!text) return;
  const meta = parseWithoutKeys(/^[0-9a-f]{2}/i.test(text) ? Buffer.from(text, 'hex').toString() : text);
  yield { row: META_ROW, value: meta };
  const store: BlobStore = {
    prefix: BLOB_PREFIX,
    fetch: (ids) =>
      readForeignDatabase(path, (db) => {
        const select = db.prepare<[string], Buffer | null>('SELECT CAST(data AS BLOB) FROM blobs WHERE id = ?').pluck();
        return ids.map((id) => select.get(id) ?? undefined);
      }),
  };
  const rootId = asString(asObject(meta).latestRootBlobId);
  const [root] = rootId ? store.fetch([rootId]) : [];
  if (root) yield* blobRows(BLOB_PREFIX + rootId, root, store);
}
