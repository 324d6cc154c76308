import { asCount, asObject, asObjects, asString, asStrings, type JsonObject, lookup } from '../../../shared/json.ts';
import { ACKNOWLEDGEMENT, textOf } from '../gemini-cli/parts.ts';
import { findCall } from './conversation.ts';
import type { Line } from './state.ts';
import { takeTelemetryRequest } from './usage.ts';

type Handler = (line: Line, payload: JsonObject, record: JsonObject) => void;

const COMPRESSED = 1;
const SNAPSHOT_END = '</state_snapshot>';
const bookkeeping: Handler = () => {};

const HANDLERS: Readonly<Record<string, Handler>> = {
  ui_telemetry: (line, payload) => takeTelemetry(line, asObject(payload.uiEvent)),
  chat_compression: takeCompression,
  rewind: takeRewind,
  custom_title: ({ session }, payload) => session.describe({ title: asString(payload.customTitle) }),
  slash_command: (line, { phase, rawCommand }) => {
    if (phase !== 'result') notice(line, 'Command', asString(rawCommand) ?? '');
  },
  at_command: (line, { filesRead }) => notice(line, 'Files mentioned', asStrings(filesRead).join('\n')),
  parent_session: ({ session }, { parentSessionId: key }) => {
    if (typeof key === 'string') session.describe({ parent: { key, relation: 'subagent' } });
  },
  attribution_snapshot: bookkeeping,
  file_history_snapshot: bookkeeping,
  session_model: bookkeeping,
};

export function takeSystem(line: Line, record: JsonObject): void {
  const handler = lookup(HANDLERS, asString(record.subtype));
  if (handler) handler(line, asObject(record.systemPayload), record);
  else line.out.unknown(`system/${String(record.subtype)}`, line.ref);
}

function notice({ session, key, common, ref }: Line, label: string, text: string, isError?: boolean): void {
  if (text) session.add(key, { kind: 'notice', label, text, isError, ...common }, ref);
}

function takeTelemetry(line: Line, event: JsonObject): void {
  const { state, session, out, ref } = line;
  const name = asString(event['event.name'])?.split('.').at(-1);
  if (name === 'api_response') {
    takeTelemetryRequest(line, event);
    session.describe({ rateLimit: null });
  } else if (name === 'api_error' && !event.subagent_id) {
    notice(line, 'API error', asString(event.error_message) ?? asString(event.error) ?? '', true);
    if (Number(event.status_code) === 429) session.describe({ rateLimit: { resetsAt: null } });
  } else if (name === 'tool_call') {
    const key = state.calls[findCall(line, event.call_id)]?.key ?? '';
    const call = session.get(key);
    if (call?.kind !== 'tool') out.repetition(ref);
    else {
      session.revise(key, { ...call, tool: { ...call.tool, durationMs: asCount(event.duration_ms) } });
      session.copy(key, ref);
    }
  }
}

function takeCompression(line: Line, payload: JsonObject): void {
  const { state, session, key, ref, common } = line;
  const info = asObject(payload.info);
  if ((info.compressionStatus ?? COMPRESSED) !== COMPRESSED) {
    notice(line, 'Compression', 'The history was left as it was.');
    return;
  }
  const texts = asObjects(payload.compressedHistory).map(({ parts }) => textOf(parts));
  // `/compress-fast` writes no summary, and an earlier one can still stand at the head of its history.
  const position = texts
    .slice(0, 3)
    .findIndex((text, at) => text.includes(SNAPSHOT_END) || texts[at + 1] === ACKNOWLEDGEMENT);
  const first = texts[position] ?? '';
  const end = first.lastIndexOf(SNAPSHOT_END);
  const summary = end < 0 ? first : first.slice(0, end + SNAPSHOT_END.length);
  const kept = texts.filter((text, at) => text && at !== position && text !== ACKNOWLEDGEMENT);
  const compaction = {
    trigger: info.triggerReason === undefined ? null : info.triggerReason === 'manual' ? 'manual' : 'auto',
    tokensBefore: asCount(info.originalTokenCount) ?? null,
    tokensAfter: asCount(info.newTokenCount) ?? null,
    summary: summary ? 'readable' : 'none',
    kept: { texts: kept },
  } as const;
  session.add(key, { kind: 'compaction', text: summary, compaction, ...common }, ref);
  const echo = state.unpaired.at(-1)?.echo;
  if (echo && summary) session.copy(key, echo);
  state.unpaired = [];
}

function takeRewind({ state, session, out, ref }: Line, _payload: JsonObject, record: JsonObject): void {
  const parent = asString(record.parentUuid) ?? '';
  const position = parent ? state.turns.findIndex(({ after }) => after.includes(parent)) : 0;
  const [first] = position < 0 ? [] : state.turns.splice(position);
  if (first) {
    session.setAbandoned(true, first.key);
    state.gap = [...first.after];
  } else if (!state.gap.includes(parent)) out.problem('The rewind names no turn in the file', ref);
}
