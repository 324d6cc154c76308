/** Puts a chat's bubbles in order, whichever generation stored them. */
import {
  asArray,
  asCount,
  asObject,
  asObjects,
  asString,
  asTime,
  type JsonObject,
  lookup,
  parseJson,
} from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { SourceRecord } from '../../stores/source.ts';
import { type Output, within } from '../decoder.ts';
import { pageKey, prefixesOf } from './keys.ts';

export interface Chat {
  readonly id: string;
  readonly data: JsonObject;
  readonly ref: RecordRef;
  readonly rows: ReadonlyMap<string, SourceRecord>;
}

export interface Bubble {
  readonly id: string;
  readonly serverId?: string;
  readonly value: JsonObject;
  readonly ref: RecordRef;
  /** Where its tool call lies, if not in the bubble. */
  readonly callRef?: RecordRef;
}

const TOOL_CAPABILITY = 15;

/** Cursor keeps JSON inside strings, and now and then as it is. */
export function nested(value: unknown): JsonObject {
  return asObject(parseJson(value) ?? value);
}

/** `timingInfo.clientStartTime` is no epoch time. */
export function timeOf(bubble: JsonObject): number | null {
  return (
    asTime(bubble.startedAtMs) ?? asTime(bubble.createdAt) ?? asTime(asObject(bubble.timingInfo).clientRpcSendTime)
  );
}

export function headersOf({ id, data, ref, rows }: Chat, out: Output): JsonObject[] {
  // Pages beyond the count are stale.
  const pages = asCount(asObject(data.headerLog).chunkCount) ?? 0;
  const paged: JsonObject[] = [];
  for (let page = 0; page < Math.min(pages, rows.size); page++) {
    const headers = rows.get(pageKey(id, page))?.value;
    if (Array.isArray(headers)) paged.push(...asObjects(headers));
    else out.problem(`Page ${page} of its list of messages is missing or damaged`, ref);
  }
  const count = asCount(asObject(data.headerLog).count);
  return paged.length > 0 ? paged.slice(0, count) : asObjects(data.fullConversationHeadersOnly);
}

/** `unlisted` are the rows of turns that were edited or rewound. */
export function bubblesOf(
  chat: Chat,
  headers: readonly JsonObject[],
  out: Output,
): { listed: Bubble[]; unlisted: Bubble[] } {
  const prefix = prefixesOf(chat.id).bubbles;
  const stored = new Map<unknown, Bubble>();
  for (const [key, { value, ref }] of chat.rows) {
    if (!key.startsWith(prefix)) continue;
    const { undecodable } = asObject(value);
    if (typeof undecodable === 'string') out.problem(undecodable, ref);
    else stored.set(key.slice(prefix.length), { id: key.slice(prefix.length), value: asObject(value), ref });
  }
  const inline = inlineBubbles(chat);
  const inlineById = new Map<unknown, Bubble>(inline.map((bubble) => [bubble.id, bubble]));
  const listed = (headers.length > 0 ? headers : inline.map(({ id }): JsonObject => ({ bubbleId: id }))).flatMap(
    (header) => {
      const bubble = stored.get(header.bubbleId) ?? inlineById.get(header.bubbleId);
      stored.delete(header.bubbleId);
      inlineById.delete(header.bubbleId);
      return bubble ? [{ ...bubble, serverId: asString(header.serverBubbleId ?? bubble.value.serverBubbleId) }] : [];
    },
  );
  const unlisted = [...stored.values()].sort((a, b) => (timeOf(a.value) ?? 0) - (timeOf(b.value) ?? 0));
  if (headers.length + inline.length > 0 || unlisted.length === 0) return { listed, unlisted };
  // A later generation may keep its list elsewhere, and the chat must not vanish for that.
  out.problem('It has no list of its messages, so they are shown by their times, rewound ones included', chat.ref);
  return { listed: unlisted, unlisted: [] };
}

function inlineBubbles({ data, ref }: Chat): Bubble[] {
  const capabilities = asArray(data.capabilities).map(asObject);
  const holder = capabilities.findIndex(({ type }) => type === TOOL_CAPABILITY);
  const calls = nested(asObject(capabilities[holder]?.data).bubbleDataMap);
  return asArray(data.conversation).map((stored, position) => {
    const value = asObject(stored);
    const id = asString(value.bubbleId) ?? `${data.composerId}/${position}`;
    const bubble = { id, value, ref: within(ref, `/conversation/${position}`, value) };
    const call = value.toolFormerData ? undefined : lookup(calls, id);
    if (!call) return bubble;
    const pointer = `/capabilities/${holder}/data/bubbleDataMap/${id.replaceAll('~', '~0').replaceAll('/', '~1')}`;
    return { ...bubble, value: { ...value, toolFormerData: call }, callRef: within(ref, pointer, call) };
  });
}
