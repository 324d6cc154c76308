/** The decoder of the entry tree that Pi, Oh My Pi and OpenClaw share. */
import { asCount, asObject, asString, asTime, isObject, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { textOf } from '../common/content-blocks.ts';
import type { Decoder, Output } from '../decoder.ts';
import { takeCompaction } from './compaction.ts';
import { type Dialect, type Entry, emit, emitContext, newThread, type Thread } from './entry.ts';
import { takeCustomMessage, takeMessage } from './messages.ts';
import { countRequest } from './requests.ts';
import { addNode, entryKey, findNode, markAbandoned } from './tree.ts';

/** `hints.id` names a session whose header is lost. */
export function treeDecoder(dialect: Dialect): Decoder<Thread> {
  return {
    resumable: true,
    start: (hints) => newThread(hints.id ?? '', hints),
    record(thread, { value, ref }, out) {
      if (isObject(value)) takeRecord(dialect, thread, value, ref, out);
      else out.problem('The record is not a JSON object', ref);
    },
    settle(thread, out) {
      if (thread.hasHeader) markAbandoned(thread.tree, out.session(thread.key));
    },
  };
}

export function takeRecord(dialect: Dialect, thread: Thread, value: JsonObject, ref: RecordRef, out: Output): void {
  // Oh My Pi's title slot stands before the header, and is no entry.
  if (value.type === 'title') {
    thread.fixedTitle = asString(value.title) || undefined;
    return;
  }
  if (!thread.hasHeader) open(dialect, thread, value.type === 'session' ? value : {}, out);
  const { tree } = thread;
  const session = out.session(thread.key);
  const saidAt = asTime(asObject(value.message).timestamp);
  const at = asTime(value.timestamp) ?? saidAt;
  const key = entryKey(asString(value.id) ?? tree.keys.length, at);
  if (value.type !== 'session' && session.copy(key, ref)) return;
  // A `leaf` moves the tip, which comes to the same as hanging from its target.
  const node = addNode(tree, key, value.type === 'leaf' ? value.targetId : value.parentId);
  const copied = (saidAt ?? at ?? Number.POSITIVE_INFINITY) < (thread.forkedAt ?? 0) || undefined;
  const entry: Entry = { dialect, thread, out, session, value, ref, node, key, at, copied };
  if (!dialect.take?.(entry)) takeEntry(entry);
}

function open(dialect: Dialect, thread: Thread, header: JsonObject, out: Output): void {
  thread.hasHeader = true;
  thread.key = asString(header.id) || thread.key;
  thread.model = asString(header.modelId);
  thread.cwd = asString(header.cwd);
  const session = out.session(thread.key);
  session.describe({
    nativeId: thread.key,
    cwd: thread.cwd,
    title: thread.fixedTitle ?? asString(header.title),
    openedAt: asTime(header.timestamp) ?? undefined,
    formatVersion: header.type ? String(asCount(header.version) ?? 1) : undefined,
    sharesKeys: true,
  });
  dialect.open(thread, header, session);
}

function takeEntry(entry: Entry): void {
  const { value, thread } = entry;
  switch (value.type) {
    case 'message':
      takeMessage(entry, asObject(value.message));
      break;
    case 'custom_message':
      takeCustomMessage(entry, value);
      break;
    case 'compaction':
      takeCompaction(entry);
      break;
    case 'branch_summary':
      emitContext(entry, 'Summary of the branch that was left', asString(value.summary));
      countRequest(entry, value, 'side');
      break;
    case 'usage':
    case 'model_usage':
      countRequest(entry, value, 'side');
      break;
    case 'context_edit':
      takeContextEdit(entry);
      break;
    case 'reset':
    case 'reset_boundary':
      emit(entry, { kind: 'notice', label: 'Context cleared', text: 'The conversation was started afresh here.' });
      break;
    case 'model_change':
      thread.model = asString(value.modelId) ?? asString(value.model)?.replace(/^[^/]*\//, '') ?? thread.model;
      break;
    case 'session_info':
    case 'title_change':
      entry.session.describe({ title: thread.fixedTitle ?? asString(value.name) ?? asString(value.title) });
      break;
    case 'session':
    case 'thinking_level_change':
    case 'custom':
    case 'label':
    case 'leaf':
      break;
    default:
      entry.out.unknown(asString(value.type) ?? '(no type)', entry.ref);
  }
}

function takeContextEdit(entry: Entry): void {
  const { tree } = entry.thread;
  const { targetId, replacement } = entry.value;
  const target = findNode(tree, targetId);
  if (target !== undefined) tree.edited.push(target);
  emitContext(entry, 'Replaces an earlier message', textOf(isObject(replacement) ? replacement.content : replacement));
}
