/** A rewind deletes nothing: what comes next takes the parent of the prompt that was undone. */
import type { KeptContext } from '../../../shared/events.ts';
import { asString, type JsonObject, lookup } from '../../../shared/json.ts';
import type { Line } from './state.ts';

/** Only typed lines count, since responses and results branch in the ordinary course of things. */
export function markRewind({ value, state, thread, session, key }: Line, startsTurn: boolean): void {
  if (thread.isSubagent || value.type !== 'user' || value.parentUuid === undefined) return;
  const parent = asString(value.parentUuid) ?? 'root';
  const undone = lookup(state.turns, parent);
  if (undone !== undefined) session.setAbandoned(true, undone);
  if (startsTurn) state.turns[parent] = key;
  else delete state.turns[parent];
}

/**
 * The lines of `/compact` come after its boundary, so only that shows a rewind just before. An automatic compaction can
 * pass over a pending prompt, and "Summarize from here" over the turns that it sums up: neither has undone them.
 */
export function markRewindBeforeCompacting(line: Line, metadata: JsonObject, kept: KeptContext): void {
  const { value, state, thread, session } = line;
  const parent = asString(value.logicalParentUuid);
  if (thread.isSubagent || !parent || metadata.trigger !== 'manual' || 'messagesSummarized' in metadata) return;
  const undone = lookup(state.turns, parent);
  if (undone === undefined || kept.fromKey === undone || kept.eventKeys?.includes(undone)) return;
  session.setAbandoned(true, undone);
  delete state.turns[parent];
}
