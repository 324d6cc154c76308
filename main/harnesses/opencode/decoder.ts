import { createHash } from 'node:crypto';
import { asObject, asString, asTime, type JsonObject } from '../../../shared/json.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import type { Decoder } from '../decoder.ts';
import { type Gathered, gather, type Message, messagesOf } from './records.ts';
import { Timeline } from './timeline.ts';
import { statedTotalOf } from './usage.ts';

const PLACEHOLDER_TITLE = /^(New|Child) session - \d{4}-\d\d-\d\dT/;

/** Rows and files are rewritten while a reply streams, so a session is always decoded whole. */
export const decoder: Decoder<Gathered> = {
  resumable: false,
  start: ({ sessionId = '' }) => ({ sessionId, messages: [], parts: new Map(), newEngine: [], todos: [] }),
  record: gather,
  settle(state, out) {
    const session = out.session(state.sessionId);
    const messages = messagesOf(state, out);
    const stored = state.session ?? {};
    session.describe({ nativeId: state.sessionId, ...factsOf(stored, messages) });
    const timeline = new Timeline(session, out);
    for (const message of messages) timeline.take(message);
    for (const ref of state.todos) if (!session.copy(timeline.lastTodoKey ?? '', ref)) out.repetition(ref);
    const { messageID, partID } = asObject(stored.revert);
    const undoneFrom = timeline.keyAt(partID) ?? timeline.keyAt(messageID);
    if (undoneFrom) session.setAbandoned(true, undoneFrom);
  },
};

function factsOf(stored: JsonObject, messages: readonly Message[]): SessionFacts {
  const title = asString(stored.title);
  const parent = asString(stored.parent_id ?? stored.parentID);
  const openedAt = asTime(stored.time_created ?? asObject(stored.time).created) ?? undefined;
  return {
    title: PLACEHOLDER_TITLE.test(title ?? '') ? undefined : title,
    cwd: asString(stored.directory) || messages.map(({ data }) => asString(asObject(data.path).cwd)).find(Boolean),
    harnessVersion: asString(stored.version),
    openedAt,
    parent: parent ? { key: parent, relation: 'subagent' } : undefined,
    // Nothing names a fork's origin, but only a copy is older than its session.
    sharesKeys: (messages[0]?.at ?? Number.POSITIVE_INFINITY) < (openedAt ?? 0),
    lineage: lineageOf(messages),
    statedTotal: statedTotalOf(stored),
  };
}

/** A script can start several sessions in one millisecond, so the first answer's time and the words count too. */
function lineageOf([first, second]: readonly Message[]): string | undefined {
  if (!first || !second) return undefined;
  const opening = [first.at, second.at, first.parts.map(({ data }) => data.text)];
  return createHash('sha1').update(JSON.stringify(opening)).digest('base64url');
}
