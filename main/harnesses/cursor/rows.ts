import { createHash } from 'node:crypto';
import { asArray, asObject, asObjects, asString, isObject, parseJson } from '../../../shared/json.ts';
import { readForeignDatabase } from '../../stores/foreign-database.ts';
import type { Row } from '../../stores/source.ts';
import { blobRows } from '../cursor-cli/blob-rows.ts';
import { parseWithoutKeys } from '../cursor-cli/credentials.ts';
import { BLOB_PREFIX, CHAT_PREFIX, CONTENT_PREFIX, keyRange, prefixesOf, STATE_ROW } from './keys.ts';

const ROWS_PER_READ = 200;

/** One chat's rows, under their own keys. Nothing here reads `ItemTable`, which holds the sign-in tokens. */
export function* chatRows(path: string, id: string): Generator<Row> {
  const [stored] = valuesOf(path, [CHAT_PREFIX + id]);
  if (!stored) return;
  const chat = parseWithoutKeys(stored.toString());
  const contents = new Set<string>();
  const takeBubble = (bubble: unknown): void => {
    for (const key of contentKeysOf(bubble)) contents.add(key);
    rewriteImages(bubble);
  };
  for (const bubble of asArray(asObject(chat).conversation)) takeBubble(bubble);
  yield { row: CHAT_PREFIX + id, value: chat };
  for (const prefix of Object.values(prefixesOf(id))) {
    for (const row of rowsUnder(path, prefix)) {
      takeBubble(row.value);
      yield row;
    }
  }
  for (const row of contents) {
    const [content] = valuesOf(path, [row]);
    if (content) yield { row, value: content.toString() };
  }
  const state = asString(asObject(chat).conversationState) ?? '';
  const root = state.startsWith('~') ? Buffer.from(state.slice(1), 'base64') : Buffer.from(state, 'hex');
  if (root.length > 0) yield* blobRows(STATE_ROW, root, { prefix: BLOB_PREFIX, fetch: (ids) => blobsOf(path, ids) });
}

function valuesOf(path: string, keys: readonly string[]): (Buffer | undefined)[] {
  return readForeignDatabase(path, (db) => {
    const select = db
      .prepare<[string], Buffer | null>('SELECT CAST(value AS BLOB) FROM cursorDiskKV WHERE key = ?')
      .pluck();
    return keys.map((key) => select.get(key) ?? undefined);
  });
}

function* rowsUnder(path: string, prefix: string): Generator<Row> {
  const [from, below] = keyRange(prefix);
  for (let after: string | undefined = from; after !== undefined; ) {
    const bounds: string[] = [after, below];
    const page = readForeignDatabase(path, (db) =>
      db
        .prepare<string[], { key: string; text: string | null }>(
          `SELECT key, CAST(value AS TEXT) AS text FROM cursorDiskKV WHERE key > ? AND key < ? ORDER BY key LIMIT ${ROWS_PER_READ}`,
        )
        .all(...bounds),
    );
    for (const { key, text } of page) if (text) yield { row: key, value: parseWithoutKeys(text) };
    after = page[ROWS_PER_READ - 1]?.key;
  }
}

/** Older builds store a blob as hex text. A blob that merely looks like hex hashes to its own id. */
function blobsOf(path: string, ids: readonly string[]): (Buffer | undefined)[] {
  const keys = ids.map((id) => BLOB_PREFIX + id);
  return valuesOf(path, keys).map((bytes, position) => {
    if (!bytes || /[^0-9a-f]/i.test(bytes.toString('latin1'))) return bytes;
    const isItself = createHash('sha256').update(bytes).digest('hex') === ids[position];
    return isItself ? bytes : Buffer.from(bytes.toString('latin1'), 'hex');
  });
}

/** A result names the keys of a file's text before and after. It can lead to no other kind of row. */
function contentKeysOf(bubble: unknown): string[] {
  const { result } = asObject(asObject(bubble).toolFormerData);
  if (typeof result === 'string' && !result.includes(CONTENT_PREFIX)) return [];
  const { beforeContentId, afterContentId } = asObject(parseJson(result) ?? result);
  return [beforeContentId, afterContentId].flatMap((key) =>
    asString(key)?.startsWith(CONTENT_PREFIX) ? `${key}` : [],
  );
}

/** JSON makes an object of an image's bytes, with a property for each. */
function rewriteImages(bubble: unknown): void {
  for (const image of asObjects(asObject(bubble).images)) {
    const bytes = isObject(image.data) ? Object.values(image.data) : [];
    if (bytes.length === 0 || !bytes.every((byte) => typeof byte === 'number')) continue;
    Object.assign(image, { data: Buffer.from(bytes).toString('base64') });
  }
}
