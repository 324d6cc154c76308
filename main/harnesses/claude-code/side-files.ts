/** The small files beside a transcript. */
import { asString, type JsonObject, lookup } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { Output } from '../decoder.ts';
import { agentIdOf, baseName } from './layout.ts';
import type { State } from './state.ts';

export function readAgentMeta(state: State, meta: JsonObject, ref: RecordRef): void {
  const name = `agent-${agentIdOf(ref.part)}`;
  const callId = asString(meta.toolUseId) ?? state.metas[name]?.callId;
  state.metas[name] = { callId, description: asString(meta.description) };
}

export function readCustomTitle(state: State, value: JsonObject): void {
  state.titles.customFile = asString(value.customTitle);
}

export function readToolOutput(state: State, text: string, ref: RecordRef, out: Output): void {
  const name = baseName(ref.part);
  const waiting = lookup(state.outputs, name);
  if (!waiting) return;
  const [session, call] = waiting;
  out.session(session).result(call, { text }, ref);
  delete state.outputs[name];
}

export function readAppMetadata(state: State, metadata: JsonObject): void {
  state.projectPath = asString(metadata.originCwd) || undefined;
  // The app's entry can have moved on to a later transcript, and its title with it.
  const isCurrent = metadata.cliSessionId === undefined || metadata.cliSessionId === state.sessionId;
  state.titles.app = isCurrent ? asString(metadata.title) : undefined;
}
