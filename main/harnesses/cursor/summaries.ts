/** The editor's two ways of recording a compaction: a summary that names bubbles, and a marker without text. */
import { asObject, asString, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { compactionEntry, type Entry } from '../cursor-cli/timeline.ts';
import { within } from '../decoder.ts';
import { type Bubble, type Chat, nested, timeOf } from './chat.ts';

interface Statement {
  readonly summary: JsonObject;
  readonly ref: RecordRef;
  /** The position of the bubble that carries it. */
  readonly carrier: number;
}

/**
 * The entries of all bubbles, with each summary after the last bubble that it covers. Nothing says when it was made,
 * and there it parts what was replaced from what was still sent.
 */
export function withSummaries(chat: Chat, bubbles: readonly Bubble[], groups: readonly (readonly Entry[])[]): Entry[] {
  const positions = new Map<unknown, number>(
    bubbles.flatMap(({ id, serverId }, position) => [[id, position] as const, [serverId ?? id, position] as const]),
  );
  const compactions = new Map<string, { entry: Entry; before: number }>();
  for (const { summary, ref, carrier } of statementsOf(chat, bubbles, positions)) {
    const text = asString(summary.summary);
    if (!text) continue;
    const identity = asString(summary.truncationLastBubbleIdInclusive) ?? text;
    const known = compactions.get(identity);
    known?.entry.copies.push(ref);
    if (known) continue;
    const last = positions.get(summary.truncationLastBubbleIdInclusive);
    const resumed = positions.get(summary.clientShouldStartSendingFromInclusiveBubbleId);
    const before = Math.max(last === undefined ? (resumed ?? carrier) : last + 1, resumed ?? 0);
    const entry = compactionEntry(text, timeOf(bubbles[before]?.value ?? {}), ref);
    entry.key = `summary ${identity.slice(0, 200)}`;
    entry.kept = groups.slice(resumed ?? before, before).flat();
    compactions.set(identity, { entry, before });
  }
  const placed = [...compactions.values()];
  return [...groups, []].flatMap((group, position) => [
    ...placed.flatMap(({ entry, before }) => (before === position ? entry : [])),
    ...group,
  ]);
}

/** `cachedConversationSummary` is prepared ahead of need, and is no compaction. */
function statementsOf(chat: Chat, bubbles: readonly Bubble[], positions: ReadonlyMap<unknown, number>): Statement[] {
  const statement = (value: unknown, ref: RecordRef, pointer: string, carrier: number): Statement[] =>
    value ? [{ summary: nested(value), ref: within(ref, pointer, value), carrier }] : [];
  const latest = asObject(chat.data.latestConversationSummary);
  return [
    ...bubbles.flatMap(({ value, ref }, position) =>
      statement(value.conversationSummary, ref, '/conversationSummary', position),
    ),
    ...statement(
      latest.summary,
      chat.ref,
      '/latestConversationSummary/summary',
      positions.get(latest.lastBubbleId) ?? 0,
    ),
  ];
}

/** A marker that follows a summary is that same compaction again. */
export function withoutRepeatedMarkers(timeline: readonly Entry[]): Entry[] {
  let unmarked: Entry | undefined;
  return timeline.filter((entry) => {
    if (entry.draft.kind !== 'compaction') return true;
    const marked = entry.draft.text === '' ? unmarked : undefined;
    marked?.copies.push(entry.ref);
    unmarked = entry.draft.text === '' ? undefined : entry;
    return !marked;
  });
}

/** Gives each marker its summary from the agent's state. They pair from the end, since the state can lack early ones. */
export function fillMarkers(timeline: readonly Entry[], history: readonly Entry[]): Entry[] {
  const compactions = (entries: readonly Entry[]): Entry[] =>
    entries.filter(({ draft }) => draft.kind === 'compaction');
  const summaries = compactions(history);
  const paired = new Set<Entry>();
  for (const marker of compactions(timeline).reverse()) {
    const summary = summaries.pop();
    if (!summary) break;
    paired.add(summary);
    marker.copies.push(...summary.copies);
    if (marker.draft.text !== '') marker.copies.push(summary.ref);
    else {
      marker.draft = { ...summary.draft, at: marker.draft.at };
      marker.kept = summary.kept;
      marker.details.push(summary.ref);
    }
  }
  return history.filter((entry) => !paired.has(entry));
}
