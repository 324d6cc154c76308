/** The small files beside a transcript. */
import { asString, type JsonObject, lookup } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { Output } from '../decoder.ts';
import { agentIdOf, baseName } from './layout.ts';
import type { Line, State } from './state.ts';

export function readAgentMeta(state: State, meta: JsonObject, ref: RecordRef): void {
  const name = `agent-${agentIdOf(ref.part)}`;
  const callId = asString(meta.toolUseId) ?? state.metas[name]?.callId;
  state.metas[name] = { callId, description: asString(meta.description) };
}

export function readCustomTitle(state: State, value: JsonObject): void {
  state.titles.customFile = asString(value.customTitle);
}

/** A live session writes the file first, so it can have been read already. */
export function expectToolOutput({ state, thread, out }: Line, path: string, callKey: string): void {
  const name = baseName(path);
  const part = lookup(state.outputs, name)?.part;
  state.outputs[name] = { call: [thread.key, callKey], part };
  if (part) out.readAgain(part);
}

export function readToolOutput(state: State, text: string, ref: RecordRef, out: Output): void {
  const name = baseName(ref.part);
  const call = lookup(state.outputs, name)?.call;
  state.outputs[name] = { call, part: ref.part };
  if (call) out.session(call[0]).result(call[1], { text }, ref);
}

export function readAppMetadata(state: State, metadata: JsonObject): void {
  state.projectPath = asString(metadata.originCwd) || undefined;
  // The app's entry can have moved on to a later transcript, and its title with it.
  const isCurrent = metadata.cliSessionId === undefined || metadata.cliSessionId === state.sessionId;
  state.titles.app = isCurrent ? asString(metadata.title) : undefined;
}
