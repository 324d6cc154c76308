/** Which conversation a line belongs to, and which call started each subagent. */
import { asObject, asString, asTime, type JsonObject, lookup } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { textOf } from '../common/content-blocks.ts';
import type { Output } from '../decoder.ts';
import { agentIdOf } from './layout.ts';
import { requestOf } from './requests.ts';
import { type Line, newThread, pushRecent, type State, type Thread } from './state.ts';

const RECENT_SIDECHAIN_LINES = 200;
const SHORTEST_UNIQUE_AGENT_ID = 16;

export function mainKey(state: State): string {
  return state.main?.key ?? state.sessionId ?? state.name;
}

/** A long id stands alone, so that a fork's copy of the call leads to the same child. Short ones recur. */
export function agentKey(state: State, agentId: string): string {
  return agentId.length >= SHORTEST_UNIQUE_AGENT_ID ? agentId : `${mainKey(state)}/${agentId}`;
}

export function threadOf(state: State, value: JsonObject, agentPart: string | undefined): Thread {
  state.sessionId ??= asString(value.sessionId);
  if (agentPart !== undefined) return agentThread(state, agentIdOf(agentPart));
  if (value.isSidechain === true) {
    const agentId = asString(value.agentId);
    return agentId ? agentThread(state, agentId) : inlineThread(state, value);
  }
  state.main ??= newThread({ key: mainKey(state), isSubagent: false });
  return state.main;
}

function agentThread(state: State, agentId: string): Thread {
  const name = `agent-${agentId}`;
  state.subagents[name] ??= newThread({ key: agentKey(state, agentId), isSubagent: true, agentId });
  return state.subagents[name];
}

/** In release 1.0 subagents have no id and write into the main file, several at once. Only the chain parts them. */
function inlineThread(state: State, value: JsonObject): Thread {
  const uuid = asString(value.uuid) ?? `${mainKey(state)}/${Object.keys(state.subagents).length}`;
  const parent = value.parentUuid ? state.sidechain.findLast(([line]) => line === value.parentUuid) : undefined;
  // After a line that was lost, the subagent that wrote last is the likeliest.
  const name = (value.parentUuid ? (parent ?? state.sidechain.at(-1))?.[1] : undefined) ?? `inline-${uuid}`;
  pushRecent(state.sidechain, [uuid, name], RECENT_SIDECHAIN_LINES);
  state.subagents[name] ??= newThread({ key: name, isSubagent: true });
  return state.subagents[name];
}

/** True for a line of a warm-up, which is no conversation. What it cost goes to the main session. */
export function absorbWarmup(state: State, thread: Thread, value: JsonObject, ref: RecordRef, out: Output): boolean {
  if (!thread.isSubagent || thread.opened) return false;
  if (value.type === 'user' && textOf(asObject(value.message).content) === 'Warmup') thread.warmup = true;
  if (!thread.warmup) return false;
  const paid = value.type === 'assistant' ? requestOf(value, asTime(value.timestamp)) : undefined;
  if (!paid) return true;
  // With no main session to take its tokens, it has to be listed after all.
  if (!state.main?.opened) return false;
  out.session(state.main.key).request(paid.key, { ...paid.request, scope: 'side' }, ref);
  return true;
}

/** A subagent without an id is known only by its task, which is the `prompt` of its call. */
export function linkByTask({ state, thread, out }: Line, task: string): void {
  for (const [callId, { caller, open }] of Object.entries(state.delegations)) {
    const call = open ? out.session(caller).get(callId) : undefined;
    if (call?.kind !== 'tool' || call.tool.input?.trim() !== task.trim()) continue;
    link(state, callId, thread, out);
    return;
  }
}

/** Files are read in no dependable order, so a call and its child meet only here. */
export function settleSubagents(state: State, out: Output): void {
  for (const [name, { callId, description }] of Object.entries(state.metas)) {
    const child = lookup(state.subagents, name);
    if (!child?.opened) continue;
    if (description) out.session(child.key).describe({ title: description });
    if (callId === undefined || link(state, callId, child, out)) delete state.metas[name];
  }
}

function link(state: State, callId: string, child: Thread, out: Output): boolean {
  const delegation = lookup(state.delegations, callId);
  const call = delegation && out.session(delegation.caller).get(callId);
  if (!delegation || call?.kind !== 'tool' || delegation.caller === child.key) return false;
  delegation.open = false;
  out.session(delegation.caller).revise(callId, { ...call, tool: { ...call.tool, childKey: child.key } });
  out.session(child.key).describe({
    parent: { key: delegation.caller, relation: 'subagent' },
    title: call.tool.subject,
  });
  return true;
}
