import type { JsonObject } from '../../../shared/json.ts';
import type { Row, RowsPart } from '../../stores/source.ts';
import { sessionRows } from '../common/session-rows.ts';
import { TABLES } from './tables.ts';

export function* readSessionRows({ path, selector }: RowsPart): Generator<Row> {
  for (const share of TABLES) {
    for (const row of sessionRows(path, share, selector)) {
      yield { row: `${share.table}/${row.id ?? row.position}`, value: withJsonParsed(row) };
    }
  }
}

function withJsonParsed(row: JsonObject): JsonObject {
  const columns = ['data', 'revert'].filter((name) => typeof row[name] === 'string' || Buffer.isBuffer(row[name]));
  return { ...row, ...Object.fromEntries(columns.map((name) => [name, parseColumn(String(row[name]))])) };
}

/** A failed request is stored with its response's headers, which can set cookies. Broken text is left to the decoder. */
function parseColumn(text: string): unknown {
  try {
    if (!text.includes('"responseHeaders"')) return JSON.parse(text);
    return JSON.parse(text, function (this: JsonObject, key, value) {
      return key === 'responseHeaders' && 'isRetryable' in this ? undefined : value;
    });
  } catch {
    return text;
  }
}
