import { asCount, asObject, asString, asTime, isObject, type JsonObject, lookup } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { SourceRecord } from '../../stores/source.ts';
import type { Decoder, Output } from '../decoder.ts';
import { readCall, readHostedCall, readOutput } from './calls.ts';
import { readCompacted, readCompactionItem, readCompactionNotice } from './compaction.ts';
import { HISTORY_FILE, TITLES_FILE } from './discover.ts';
import { readActivity, readCommandRun, readFileChange, readMcpCall, readToolEcho } from './items.ts';
import type { Line } from './line.ts';
import {
  readAgentMail,
  readMessage,
  readReasoning,
  readShownPrompt,
  readShownReasoning,
  readShownReply,
} from './messages.ts';
import { type State, startState } from './state.ts';
import { openThread, readRollback, readSessionMeta, readTitle, trackPage } from './thread.ts';
import {
  readError,
  readTurnAborted,
  readTurnComplete,
  readTurnContext,
  readTurnStarted,
  readWarning,
} from './turns.ts';
import { readTokenCount, readUsageRecord, usageFacts } from './usage.ts';

type Handler = (line: Line, payload: JsonObject) => void;
type Handlers = Readonly<Record<string, Handler>>;

const bookkeeping: Handler = () => undefined;
const instructions: Handler = ({ out, ref }) => out.instructions(ref);
const repetition: Handler = ({ out, ref }) => out.repetition(ref);

/** What the model saw or said. */
const RESPONSE_ITEMS: Handlers = {
  message: readMessage,
  agent_message: readAgentMail,
  reasoning: readReasoning,
  function_call: readCall,
  custom_tool_call: readCall,
  local_shell_call: readCall,
  tool_search_call: readCall,
  function_call_output: readOutput,
  custom_tool_call_output: readOutput,
  local_shell_call_output: readOutput,
  tool_search_output: readOutput,
  web_search_call: readHostedCall,
  image_generation_call: readHostedCall,
  compaction: readCompactionItem,
  compaction_summary: readCompactionItem,
  additional_tools: instructions,
  ghost_snapshot: bookkeeping,
};

/** The display copies of paginated files. */
const COMPLETED_ITEMS: Handlers = {
  UserMessage: readShownPrompt,
  AgentMessage: readShownReply,
  Reasoning: readShownReasoning,
  CommandExecution: readCommandRun,
  FileChange: readFileChange,
  McpToolCall: readMcpCall,
  SubAgentActivity: readActivity,
  CollabAgentToolCall: readToolEcho,
  DynamicToolCall: readToolEcho,
  WebSearch: readToolEcho,
  ImageView: readToolEcho,
  ImageGeneration: readToolEcho,
  ContextCompaction: readCompactionNotice,
  Plan: repetition,
  HookPrompt: repetition,
};

const EVENTS: Handlers = {
  item_completed: (line, payload) =>
    dispatch(COMPLETED_ITEMS, 'event_msg/item_completed/', line, asObject(payload.item)),
  user_message: readShownPrompt,
  agent_message: readShownReply,
  agent_reasoning: readShownReasoning,
  agent_reasoning_raw_content: readShownReasoning,
  exec_command_end: readCommandRun,
  patch_apply_end: readFileChange,
  mcp_tool_call_end: readToolEcho,
  web_search_end: readToolEcho,
  image_generation_end: readToolEcho,
  view_image_tool_call: readToolEcho,
  context_compacted: readCompactionNotice,
  token_count: readTokenCount,
  task_started: readTurnStarted,
  task_complete: readTurnComplete,
  turn_aborted: readTurnAborted,
  error: readError,
  warning: readWarning,
  thread_rolled_back: readRollback,
  thread_name_updated: ({ state }, payload) => readTitle(state, payload),
  thread_settings_applied: bookkeeping,
  item_started: bookkeeping,
  entered_review_mode: bookkeeping,
  exited_review_mode: repetition,
};

const LINES: Handlers = {
  session_meta: readSessionMeta,
  turn_context: readTurnContext,
  response_item: (line, payload) => dispatch(RESPONSE_ITEMS, 'response_item/', line, payload),
  event_msg: (line, payload) => dispatch(EVENTS, 'event_msg/', line, payload),
  token_usage_record: readUsageRecord,
  compacted: readCompacted,
  world_state: bookkeeping,
  inter_agent_communication_metadata: bookkeeping,
};

export const decoder: Decoder<State> = { resumable: true, start: startState, record, settle };

function record(state: State, { ref, value }: SourceRecord, out: Output): void {
  if (!isObject(value)) out.problem('The line is not a JSON object.', ref);
  else if (ref.part === TITLES_FILE) readTitle(state, value);
  // A prompt's line here can come before or after its line in the rollout, and only the text would tie the two.
  else if (ref.part === HISTORY_FILE) out.repetition(ref);
  else if (isObject(value.payload)) readEnvelope(state, value, value.payload, ref, out);
  else readBareLine(state, value, ref, out);
}

function settle(state: State, out: Output): void {
  if (state.opened) out.session(state.thread).describe({ title: state.title, ...usageFacts(state.usage) });
}

function readEnvelope(state: State, envelope: JsonObject, payload: JsonObject, ref: RecordRef, out: Output): void {
  const type = asString(envelope.type);
  if (!state.opened) openThread(state, type === 'session_meta' ? payload : {}, ref, out);
  const line = lineOf(state, envelope, '/payload', ref, out);
  const handle = lookup(LINES, type);
  if (handle) handle(line, payload);
  else out.unknown(type ?? '(no type)', ref);
}

/** Until September 2025 a rollout was a header and then response items, with no envelope around them. */
function readBareLine(state: State, value: JsonObject, ref: RecordRef, out: Output): void {
  const isHeader = value.type === undefined && typeof value.id === 'string';
  if (!state.opened) openThread(state, isHeader ? value : {}, ref, out);
  const line = lineOf(state, value, '', ref, out);
  if (isHeader) readSessionMeta(line, value);
  else if (lookup(LINES, asString(value.type))) out.problem(`The ${value.type} line has no payload.`, ref);
  else if (value.record_type !== 'state') dispatch(RESPONSE_ITEMS, '', line, value);
}

function lineOf(state: State, envelope: JsonObject, payloadPointer: string, ref: RecordRef, out: Output): Line {
  return {
    state,
    out,
    session: out.session(state.thread),
    ref,
    payloadPointer,
    at: asTime(envelope.timestamp),
    ordinal: trackPage(state, ref.part, asCount(envelope.ordinal)),
    isSummary: asObject(envelope.metadata).compaction_output === true,
    eventsAdded: 0,
  };
}

function dispatch(handlers: Handlers, family: string, line: Line, payload: JsonObject): void {
  const type = asString(payload.type);
  const handle = lookup(handlers, type);
  if (handle) handle(line, payload);
  else line.out.unknown(family + (type ?? '(no type)'), line.ref);
}
