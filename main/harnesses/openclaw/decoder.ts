import { asObject, asString, isObject, type JsonObject, lookup, parseJson } from '../../../shared/json.ts';
import { textOf } from '../common/content-blocks.ts';
import { type Decoder, type SessionOutput, within } from '../decoder.ts';
import { type Entry, emit, keyLinkedTo, type Thread } from '../pi/entry.ts';
import { treeDecoder } from '../pi/tree-decoder.ts';
import { transcriptIdIn } from './layout.ts';
import { DAMAGED } from './rows.ts';
import { openClawCall, openClawResult } from './tools.ts';
import { userText } from './user-text.ts';

/** Messages under these model names were written by the harness, and are no requests. */
const HARNESS_MODELS = { 'delivery-mirror': 'Delivered', 'gateway-injected': 'Gateway' };
const SILENCE = 'NO_REPLY';

function open(thread: Thread, header: JsonObject, session: SessionOutput): void {
  const { parent, relation, key, title, contextWindow } = thread.hints;
  const named = asString(header.parentSession) ?? '';
  const parentKey = parent ?? /^sqlite:[^:]*:([^:]+):/.exec(named)?.[1] ?? transcriptIdIn(named);
  thread.isSubagent = relation === 'subagent';
  thread.fixedTitle = title;
  const known = relation === 'subagent' || relation === 'continuation' ? relation : 'fork';
  session.describe({
    title,
    parent: parentKey ? { key: parentKey, relation: known } : undefined,
    contextWindow: Number(contextWindow) || undefined,
    resumeHandle: key,
  });
}

function take(entry: Entry): boolean {
  const message = asObject(entry.value.message);
  if (message.role === 'toolResult') markRepeatedText(entry, asObject(message.details));
  if (message.customType === 'openclaw.nested-tool.v1') {
    const key = keyLinkedTo(entry.thread.openCalls, asObject(message.details).parentToolCallId);
    if (key === undefined || !entry.session.copy(key, entry.ref)) entry.out.repetition(entry.ref);
    return true;
  }
  const label = lookup(HARNESS_MODELS, asString(message.model));
  if (label) emit(entry, { kind: 'notice', label, text: textOf(message.content) });
  return label !== undefined;
}

function markRepeatedText({ out, ref }: Entry, details: JsonObject): void {
  for (const field of ['content', 'aggregated']) {
    if (asString(details[field])) out.repetition(within(ref, `/message/details/${field}`, details[field]));
  }
}

const tree = treeDecoder({
  open,
  take,
  userText,
  isSilence: (text) => text.trim() === SILENCE,
  call: openClawCall,
  result: openClawResult,
});

export const decoder: Decoder<Thread> = {
  ...tree,
  record(thread, { value, ref }, out) {
    const record = asObject(value);
    if (record.type === DAMAGED) out.problem(`${record.cause}`, ref);
    else if (record.type !== undefined || record.kind === undefined) tree.record(thread, { value, ref }, out);
    // Cold storage holds the database's rows: the events, and what was derived from them.
    else if (record.kind === 'fts') out.repetition(ref);
    else if (record.kind === 'event' && isObject(record.row)) {
      const event = { value: parseJson(record.row.event_json), ref: { ...ref, pointer: '/row/event_json' } };
      tree.record(thread, event, out);
    }
  },
};
