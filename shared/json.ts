/** Narrowing for data from disk, which is `unknown` until it has passed through one of these. */

export type JsonObject = Readonly<Record<string, unknown>>;

const EMPTY: JsonObject = Object.freeze({});

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An empty object for anything else, so that lookups can be chained. */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : EMPTY;
}

export function asArray(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asObjects(value: unknown): JsonObject[] {
  return asArray(value).filter(isObject);
}

export function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function asStrings(value: unknown): string[] {
  return asArray(value).filter((item) => typeof item === 'string');
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

/** A count of things, such as tokens: whole and not negative. Some serialisers write 64-bit numbers as digits. */
export function asCount(value: unknown): number | undefined {
  const count = typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
  return typeof count === 'number' && Number.isSafeInteger(count) && count >= 0 ? count : undefined;
}

const YEAR_10000 = 253_402_300_800_000;
/** As seconds these run from 2001 on. As milliseconds they end in 1973, before any agent. */
const EPOCH_SECONDS = { from: 1e9, to: 1e11 };

/** Epoch milliseconds from ISO text, epoch milliseconds or epoch seconds. */
export function asTime(value: unknown): number | null {
  const stated = typeof value === 'string' ? Date.parse(value) : asNumber(value);
  const isSeconds = typeof value === 'number' && value >= EPOCH_SECONDS.from && value < EPOCH_SECONDS.to;
  const time = isSeconds ? value * 1000 : stated;
  return time !== undefined && time > 0 && time < YEAR_10000 ? Math.round(time) : null;
}

/** For JSON that a store keeps inside a string. Undefined when it does not parse. */
export function parseJson(text: unknown): unknown {
  if (typeof text !== 'string') return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Looks a name from disk up in a table without meeting `constructor` and its like. */
export function lookup<Value>(table: Readonly<Record<string, Value>>, name: string | undefined): Value | undefined {
  return name !== undefined && Object.hasOwn(table, name) ? table[name] : undefined;
}

/** JSON leaves these controls raw, and a terminal can obey them. */
export function toJson(value: unknown, indent?: number): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, null, indent).replace(/[\u007f-\u009f]/g, escaped);
}

/** A copy of plain data with every string changed. `field` is the name under which a string, or its list, stands. */
export function mapStrings<Value>(value: Value, change: (text: string, field: string) => string, field = ''): Value {
  if (typeof value === 'string') return change(value, field) as Value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change, field)) as Value;
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, mapStrings(item, change, name)]),
  ) as Value;
}

/** Without the fields that are undefined, which would hide others in a spread. */
export function defined<Value extends object>(value: Value): Partial<Value> {
  const fields: Partial<Value> = {};
  for (const name in value) if (value[name] !== undefined) fields[name] = value[name];
  return fields;
}

export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
