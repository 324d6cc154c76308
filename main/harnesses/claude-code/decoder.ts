import { asObject, asString, asTime, isObject, type JsonObject, lookup } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { Decoder, Output } from '../decoder.ts';
import { readAssistantLine } from './assistant-lines.ts';
import { readAttachment } from './attachments.ts';
import { readCallStarted, readHistoryEntry, readLastPrompt, readQueueOperation, readRequestBlob } from './copies.ts';
import { noteFacts, noteTime, settleFacts } from './facts.ts';
import { type PartRole, roleOf } from './layout.ts';
import { readAgentMeta, readAppMetadata, readCustomTitle, readToolOutput } from './side-files.ts';
import { readCounter, readModelCall, settleSideUsage } from './side-usage.ts';
import { type Line, type State, startState, type Thread } from './state.ts';
import { readSystemLine } from './system-lines.ts';
import { absorbWarmup, settleSubagents, threadOf } from './threads.ts';
import { readUserLine } from './user-lines.ts';

const CONVERSATION: Readonly<Record<string, (line: Line) => void>> = {
  user: readUserLine,
  assistant: readAssistantLine,
  attachment: readAttachment,
  system: readSystemLine,
};

/** These can come before a session's first line, or be all that a file holds, so they never open a session. */
type NoteReader = (value: JsonObject, ref: RecordRef, thread: Thread, out: Output, state: State) => void;

const NOTES: Readonly<Record<string, NoteReader>> = {
  'queue-operation': readQueueOperation,
  'last-prompt': readLastPrompt,
  'call-started': readCallStarted,
  'api-request-blob': readRequestBlob,
  'api-request-shape': (_value, ref, _thread, out) => out.instructions(ref),
  progress: (value, ref, _thread, out) => {
    const { message, output } = asObject(value.data);
    if (message !== undefined || output !== undefined) out.repetition(ref);
  },
  'cost-state': (value, ref, thread, _out, state) => {
    if (!thread.isSubagent) readCounter(value, ref, state);
  },
  'custom-title': (value, _ref, thread, _out, { titles }) => {
    if (!thread.isSubagent) titles.custom = asString(value.customTitle) ?? titles.custom;
  },
  'ai-title': (value, _ref, thread, _out, { titles }) => {
    if (!thread.isSubagent) titles.generated = asString(value.aiTitle) ?? titles.generated;
  },
};

const BOOKKEEPING = new Set([
  'agent-color',
  'agent-name',
  'agent-setting',
  'api-request',
  'api-request-route',
  'atis-latch',
  'attribution-snapshot',
  'bridge-session',
  'content-replacement',
  'file-history-delta',
  'file-history-snapshot',
  'mode',
  'permission-mode',
  'pr-link',
  'tag',
  'tools-used',
  'worktree-state',
]);

function readTranscriptLine(state: State, value: JsonObject, ref: RecordRef, role: PartRole, out: Output): void {
  const type = asString(value.type) ?? '(no type)';
  state.onlyBookkeeping ??= true;
  if (BOOKKEEPING.has(type)) return;
  if (type === 'summary') {
    // A title, despite its name, and often that of a session in another file.
    const [leaf, title] = [asString(value.leafUuid), asString(value.summary)];
    if (leaf && title) out.titleByEvent(leaf, title);
    return;
  }
  const thread = threadOf(state, value, role === 'agent' ? ref.part : undefined);
  const at = asTime(value.timestamp);
  if (!thread.isSubagent && at !== null) noteTime(state, at);

  const readConversation = lookup(CONVERSATION, type);
  if (readConversation && absorbWarmup(state, thread, value, ref, out)) return;
  if (type !== 'cost-state' && type !== 'custom-title') state.onlyBookkeeping = false;
  if (readConversation) {
    const key = asString(value.uuid) ?? `${thread.key}:line-${ref.line}`;
    const line: Line = { value, ref, at, key, state, thread, session: out.session(thread.key), out };
    noteFacts(line);
    readConversation(line);
    return;
  }
  const readNote = lookup(NOTES, type);
  if (readNote) readNote(value, ref, thread, out, state);
  else out.unknown(type, ref);
}

export const decoder: Decoder<State> = {
  resumable: true,
  start: startState,

  record(state, { ref, value }, out): void {
    const role = roleOf(ref.part);
    if (role === 'tool-output') readToolOutput(state, asString(value) ?? '', ref, out);
    else if (!isObject(value)) out.problem('The record is not a JSON object.', ref);
    else if (role === 'transcript' || role === 'agent') readTranscriptLine(state, value, ref, role, out);
    else if (role === 'history') readHistoryEntry(state, value, ref, out);
    else if (role === 'model-calls') readModelCall(state, value, ref, out);
    else if (role === 'agent-meta') readAgentMeta(state, value, ref);
    else if (role === 'custom-title') readCustomTitle(state, value);
    else readAppMetadata(state, value);
  },

  settle(state, out): void {
    settleFacts(state, out);
    settleSubagents(state, out);
    settleSideUsage(state, out);
    if (state.onlyBookkeeping) out.expectNoEvents();
  },
};
