import { asCount, asNumber, asObject, asString, asTime, type JsonObject } from '../../../shared/json.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import { Blobs } from '../cursor-cli/blobs.ts';
import { chatDecoder, subagentOf } from '../cursor-cli/decoder.ts';
import { historyEntries } from '../cursor-cli/history.ts';
import { rootEntries, rootFacts } from '../cursor-cli/root.ts';
import { align, type Entry, emit, isPrompt, weave } from '../cursor-cli/timeline.ts';
import { withTranscript } from '../cursor-cli/transcript.ts';
import { turnEntries } from '../cursor-cli/turns.ts';
import type { Output } from '../decoder.ts';
import { BubbleReader } from './bubbles.ts';
import { type Bubble, bubblesOf, type Chat, headersOf } from './chat.ts';
import { BLOB_PREFIX, CHAT_PREFIX, folderOf, STATE_ROW } from './keys.ts';
import { fillMarkers, withoutRepeatedMarkers, withSummaries } from './summaries.ts';

export const decoder = chatDecoder(({ hints, rows, transcript }, out) => {
  const id = hints.chat ?? '';
  const session = out.session(id);
  session.describe(rootFacts(asObject(rows.get(STATE_ROW)?.value)));
  session.describe({ nativeId: id, cwd: hints.folder, parent: subagentOf(hints.parent) });
  const row = rows.get(CHAT_PREFIX + id);
  const data = asObject(row?.value);
  if (row && typeof data.undecodable === 'string') out.problem(data.undecodable, row.ref);
  if (!row || data.undecodable) return emit(withTranscript([], transcript, session, out), session);

  const chat = { id, data, ref: row.ref, rows };
  const headers = headersOf(chat, out);
  const { listed, unlisted } = bubblesOf(chat, headers, out);
  // A chat that was opened and left can have a state, but lists nothing.
  if (headers.length + listed.length === 0) out.expectNoEvents();
  const groups = entriesByBubble(chat, listed, out);
  const timeline = withAgentState(withoutRepeatedMarkers(withSummaries(chat, listed, groups)), chat, out);
  session.describe({ ...chatFacts(data), lineage: asString(headers[0]?.bubbleId) ?? listed[0]?.id });
  return emit(withRewound(withTranscript(timeline, transcript, session, out), chat, unlisted, out), session);
});

function entriesByBubble(chat: Chat, bubbles: readonly Bubble[], out: Output): Entry[][] {
  const reader = new BubbleReader(chat, out);
  let latest: Entry | undefined;
  return bubbles.map((bubble) => {
    const entries = reader.read(bubble);
    // The bubble with a turn's tokens can be an empty one.
    latest = entries.at(-1) ?? latest;
    if (latest) latest.requests = [...(latest.requests ?? []), ...reader.requestsOf(bubble)];
    return entries;
  });
}

/** The agent's own state repeats the chat twice, and alone has the injected context and the newer summaries. */
function withAgentState(timeline: readonly Entry[], { rows }: Chat, out: Output): Entry[] {
  const root = asObject(rows.get(STATE_ROW)?.value);
  const blobs = new Blobs(rows, BLOB_PREFIX, out);
  if (timeline.length === 0) return rootEntries(root, blobs, out);
  const turns = turnEntries(root, blobs, out);
  const history = fillMarkers(timeline, historyEntries(root, blobs, out));
  align(timeline, turns);
  align(timeline, history);
  const isNew = ({ draft }: Entry): boolean => draft.kind === 'context' || draft.kind === 'compaction';
  return weave(
    weave(timeline, turns, () => false, out),
    history,
    isNew,
    out,
  );
}

/**
 * Bubbles that no header lists have lost their order and their place. What was said in them is shown as notices,
 * before the first prompt that is later, and their tokens were spent all the same.
 */
function withRewound(timeline: readonly Entry[], chat: Chat, unlisted: readonly Bubble[], out: Output): Entry[] {
  const merged = [...timeline];
  for (const entry of entriesByBubble(chat, unlisted, out).flat()) {
    const { kind, text, at, images } = entry.draft;
    const isSaid = kind === 'prompt' || kind === 'reply';
    if (!isSaid && !entry.requests?.length) continue;
    const draft: Entry['draft'] = isSaid ? { kind: 'notice', label: `Rewound ${kind}`, text, at, images } : entry.draft;
    const next = merged.findIndex((other) => isPrompt(other) && at !== null && (other.draft.at ?? 0) > at);
    merged.splice(next < 0 ? merged.length : next, 0, { ...entry, draft: { ...draft, abandoned: true } });
  }
  return merged;
}

function chatFacts(data: JsonObject): SessionFacts {
  const subagent = asObject(data.subagentInfo);
  const forkedFrom = asString(data.forkedFromComposerId);
  const cents = Object.values(asObject(data.usageData)).flatMap((use) => asNumber(asObject(use).costInCents) ?? []);
  const costUsd = cents.reduce((sum, cost) => sum + cost, 0) / 100;
  const knownDifference = "This is Cursor's own charge for the chat's requests, and no estimate at API prices.";
  return {
    title: asString(data.name) || undefined,
    cwd: folderOf(data),
    formatVersion: asCount(data._v)?.toString(),
    openedAt: asTime(data.createdAt) ?? undefined,
    updatedAt: asTime(data.lastUpdatedAt) ?? undefined,
    parent: subagentOf(subagent.parentComposerId) ?? (forkedFrom ? { key: forkedFrom, relation: 'fork' } : undefined),
    sharesKeys: true,
    contextTokens: asCount(data.contextTokensUsed),
    contextWindow: asCount(data.contextTokenLimit),
    statedTotal: cents.length > 0 ? { tokens: null, costUsd, knownDifference } : undefined,
  };
}
