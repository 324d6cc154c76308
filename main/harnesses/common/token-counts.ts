import { asCount, type JsonObject } from '../../../shared/json.ts';

/** A message for the first of these fields that is there but holds no count, which must not pass for zero. */
export function unreadableCount(usage: JsonObject, fields: readonly string[]): string | undefined {
  const field = fields.find((name) => asCount(usage[name] ?? 0) === undefined);
  return field && `The token count "${field}" is not a whole number, so this request is left out of the totals.`;
}
