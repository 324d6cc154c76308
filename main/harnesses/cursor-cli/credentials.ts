import { isObject, parseJson } from '../../../shared/json.ts';

const SECRET_NAME = /encryption_?key/i;
/** Also in JSON that was escaped into a string, and where the text ends before the value does. */
const SECRET_IN_TEXT = /(encryption_?key\w*\\*"\s*:\s*)(?:\\*"[^"]*"?|\[[^\]]*\]?|\{[^}]*\}?)/gi;
/** Cursor's own fields that hold JSON as text. Other strings are the user's, and stay as they are. */
const NESTED_JSON = new Set(['params', 'result', 'bubbleDataMap']);

/** One of Cursor's JSON values, without the encryption keys that it keeps beside a chat. */
export function parseWithoutKeys(text: string): unknown {
  const value = parseJson(text);
  if (value === undefined) return { undecodable: 'Not valid JSON', text: text.replace(SECRET_IN_TEXT, '$1null') };
  return SECRET_NAME.test(text) ? withoutKeys(value, '') : value;
}

function withoutKeys(value: unknown, field: string): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutKeys(item, ''));
  if (isObject(value)) {
    const kept = Object.entries(value).filter(([name]) => !SECRET_NAME.test(name));
    return Object.fromEntries(kept.map(([name, inner]) => [name, withoutKeys(inner, name)]));
  }
  const nested = NESTED_JSON.has(field) && typeof value === 'string' && SECRET_NAME.test(value) && parseJson(value);
  return nested ? JSON.stringify(withoutKeys(nested, '')) : value;
}
