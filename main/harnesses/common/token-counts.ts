import { asCount, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { Output } from '../decoder.ts';

/** A message for the first of these fields that is there but holds no count, which must not pass for zero. */
export function unreadableCount(usage: JsonObject, fields: readonly string[]): string | undefined {
  const field = fields.find((name) => asCount(usage[name] ?? 0) === undefined);
  return field && `The token count "${field}" is not a whole number, so this request is left out of the totals.`;
}

/** A count that is there but is no number must not pass for zero without a word. */
export function reportUnreadableCounts(counts: readonly unknown[], out: Output, ref: RecordRef): void {
  if (counts.every((count) => count === undefined || count === null || asCount(count) !== undefined)) return;
  out.problem("A token count is not a number, so the session's usage is incomplete", ref);
}
