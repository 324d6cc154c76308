import { asObject, asString, type JsonObject } from '../../../shared/json.ts';
import { type SessionOutput, within } from '../decoder.ts';
import { openFork } from '../pi/decoder.ts';
import { type Entry, emit, keyLinkedTo, type Thread, type UserText } from '../pi/entry.ts';
import { sessionIdIn } from '../pi/layout.ts';
import { treeDecoder } from '../pi/tree-decoder.ts';
import { withoutExpansions } from '../pi/user-text.ts';
import { ompCall, ompResult, todosIn } from './tools.ts';

const BOOKKEEPING = ['mode_change', 'service_tier_change', 'ttsr_injection', 'credential_pin', 'mcp_tool_selection'];
const LEAD_IN = /^Complete (?:the )?assignment[^\n]*thoroughly:\s*/;

/** Forks and subagents both have a `parentSession`. Only a subagent's file lies in its parent's folder. */
function open(thread: Thread, header: JsonObject, session: SessionOutput): void {
  const { parent, first, name } = thread.hints;
  if (!parent) {
    openFork(thread, header, session);
    return;
  }
  // A fork can hold a copy of that folder, and the header then still names the true parent.
  becomeSubagent(thread, session, sessionIdIn(asString(header.parentSession) ?? '') ?? parent);
  session.describe({ title: thread.fixedTitle ?? name, resumeHandle: first });
}

function becomeSubagent(thread: Thread, session: SessionOutput, parent: string): void {
  thread.isSubagent = true;
  session.describe({ parent: { key: parent, relation: 'subagent' }, resumeHandle: parent });
}

function take(entry: Entry): boolean {
  const { value, thread, session, out, ref } = entry;
  const data = asObject(value.data);
  if (value.type === 'session_init') {
    out.instructions(ref);
    if (value.task) out.repetition(within(ref, '/task', value.task));
    if (!thread.isSubagent && thread.forkedFrom && !entry.copied) becomeSubagent(thread, session, thread.forkedFrom);
  } else if (value.type === 'custom' && value.customType === 'tool_execution_start') {
    session.copy(keyLinkedTo(thread.openCalls, data.toolCallId) ?? '', ref);
  } else if (value.type === 'custom' && value.customType === 'user_todo_edit') {
    const lines = todosIn(data)?.map(({ text, status }) => `${text} (${status.replace('_', ' ')})`);
    emit(entry, { kind: 'notice', label: 'Todo list edited', text: lines?.join('\n') ?? '' });
  } else return BOOKKEEPING.includes(asString(value.type) ?? '');
  return true;
}

function userText(text: string, message: JsonObject, thread: Thread): UserText {
  if (thread.isSubagent && thread.prompts === 0) return { typed: text.replace(LEAD_IN, ''), injected: [] };
  if (message.attribution !== 'agent' && message.synthetic !== true) return withoutExpansions(text);
  return { injected: [{ label: thread.isSubagent ? 'From the parent or the harness' : 'From the harness', text }] };
}

export const decoder = treeDecoder({ open, take, userText, call: ompCall, result: ompResult });
