import { asObject, asString, asTime, type JsonObject, lookup } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { Decoder, Output } from '../decoder.ts';
import { decoder as chatDecoder } from '../gemini-cli/decoder.ts';
import type { ChatState } from '../gemini-cli/state.ts';
import { takeAssistant, takeToolResult, takeUser } from './conversation.ts';
import { AGENT_META_SUFFIX, USAGE_PART } from './layout.ts';
import { agentKey, agentOf, type Line, type TranscriptState } from './state.ts';
import { takeSystem } from './system-records.ts';
import { describeTotal, takeTotal } from './usage.ts';

const HANDLERS: Readonly<Record<string, (line: Line, record: JsonObject) => void>> = {
  user: takeUser,
  assistant: takeAssistant,
  tool_result: takeToolResult,
  system: takeSystem,
};

/** Early releases wrote Gemini CLI's format. */
export const decoder: Decoder<TranscriptState | ChatState> = {
  resumable: true,
  start: (hints) =>
    hints.layout === 'gemini'
      ? chatDecoder.start(hints)
      : { sessionId: hints.sessionId, agents: [], calls: [], turns: [], gap: [], unpaired: [] },
  record(state, { ref, value }, out) {
    if ('context' in state) chatDecoder.record(state, { ref, value }, out);
    else if (ref.part === USAGE_PART) takeTotal(state, asObject(value));
    else if (ref.part.endsWith(AGENT_META_SUFFIX)) takeAgentMeta(state, asObject(value), out);
    else takeLine(state, asObject(value), ref, out);
  },
  settle(state, out) {
    if ('context' in state) return;
    describeTotal(state, out);
    linkAgents(state, out);
  },
};

function takeLine(state: TranscriptState, record: JsonObject, ref: RecordRef, out: Output): void {
  const handler = lookup(HANDLERS, asString(record.type));
  if (!handler) {
    out.unknown(String(record.type), ref);
    return;
  }
  // The records know better than the name of a file that someone copied.
  if (!state.hasCwd && !record.forkedFrom) state.sessionId = asString(record.sessionId) ?? state.sessionId;
  state.sessionId ??= asString(record.sessionId) ?? ref.part;
  const agent = record.isSidechain === true ? agentOf(state, out, record.agentId) : undefined;
  const sessionKey = agent ? agentKey(state, agent.id) : state.sessionId;
  const key = asString(record.uuid) ?? `${ref.part}:${ref.line}`;
  const common = { at: asTime(record.timestamp), copied: !agent && Boolean(record.forkedFrom) };
  const line = { state, out, session: out.session(sessionKey), sessionKey, agent, key, ref, common };
  describeSession(line, record);
  handler(line, record);
  if (!agent) state.gap = record.type === 'system' ? [...state.gap.slice(-50), key] : [key];
}

function describeSession({ state, session, agent, common }: Line, record: JsonObject): void {
  const cwd = asString(record.cwd);
  session.describe({ branch: asString(record.gitBranch), harnessVersion: asString(record.version) });
  if (agent || !state.hasCwd) session.describe({ cwd, nativeId: agent?.id ?? state.sessionId });
  if (agent) return;
  state.hasCwd = true;
  const origin = asString(asObject(record.forkedFrom).sessionId);
  if (origin) session.describe({ parent: { key: origin, relation: 'fork' } });
  else if (!state.isOpened) session.describe({ openedAt: common.at ?? undefined });
  state.isOpened ||= !origin;
}

function takeAgentMeta(state: TranscriptState, meta: JsonObject, out: Output): void {
  const agent = agentOf(state, out, meta.agentId);
  if (!agent) return;
  agent.model = asString(asObject(meta.persistedCliFlags).model);
  agent.callId = asString(meta.toolUseId);
  const outer = asString(meta.parentAgentId);
  out.session(agentKey(state, agent.id)).describe({
    title: asString(meta.description),
    parent: outer ? { key: agentKey(state, outer), relation: 'subagent' } : undefined,
  });
}

/** A call and its subagent's files can arrive in either order. */
function linkAgents(state: TranscriptState, out: Output): void {
  for (const { id, callId } of state.agents) {
    const call = state.calls.findLast((known) => (callId ? known.id === callId : id.endsWith(`-${known.id}`)));
    const event = call && out.session(call.session).get(call.key);
    if (!call || event?.kind !== 'tool' || event.tool.childKey) continue;
    out.session(call.session).revise(call.key, { ...event, tool: { ...event.tool, childKey: agentKey(state, id) } });
  }
}
