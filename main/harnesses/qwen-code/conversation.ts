/** The records that hold messages: prompts, responses and tool results. */
import { asCount, asObject, asString, isObject, type JsonObject } from '../../../shared/json.ts';
import { peelTags } from '../common/tags.ts';
import { within } from '../decoder.ts';
import { hookText, imagesOf, partsOf, textOf } from '../gemini-cli/parts.ts';
import { describeCall, describeResult } from '../gemini-cli/tools.ts';
import type { Line } from './state.ts';
import { takeAssistantRequest } from './usage.ts';

const HOOK_TAG = 'qwen:user-prompt-submit-context';

export function takeUser({ state, session, agent, key, ref, common }: Line, record: JsonObject): void {
  const { parts } = asObject(record.message);
  const [subtype, provenance] = [asString(record.subtype), asString(record.provenance)];
  const isTyped =
    subtype === 'mid_turn_user_message' || provenance === 'real_user' || (!subtype && (!provenance || agent));
  if (!isTyped) {
    const label = (subtype ?? provenance ?? '').replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
    session.add(key, { kind: 'context', label, text: textOf(parts), ...common }, ref);
    return;
  }
  const { rest, spans } = peelTags(textOf(parts), ['system-reminder', HOOK_TAG]);
  const text = asString(asObject(record.systemPayload).displayText) ?? rest;
  const images = imagesOf(parts);
  if (text.trim() || images.length > 0) {
    session.add(key, { kind: 'prompt', text, images, ...common }, ref);
    if (!agent) state.turns.push({ key, after: [...state.gap, asString(record.parentUuid) ?? ''] });
  }
  const tagged = (tag: string): string => spans.flatMap((span) => (span.tag === tag ? span.text : [])).join('\n\n');
  const [reminders, hooks] = [tagged('system-reminder'), hookText(tagged(HOOK_TAG))];
  if (reminders)
    session.add(`${key}/reminder`, { kind: 'context', label: 'Reminder', text: reminders, ...common }, ref);
  if (hooks) session.add(`${key}/hook`, { kind: 'context', label: 'Hook output', text: hooks, ...common }, ref);
}

export function takeAssistant(line: Line, record: JsonObject): void {
  const { state, session, sessionKey, ref, common } = line;
  const model = asString(record.model) ?? line.agent?.model;
  const parts = partsOf(asObject(record.message).parts);
  let replyKey: string | undefined;
  for (const [index, part] of parts.entries()) {
    const key = `${line.key}/${index}`;
    const piece = parts.length > 1 ? within(ref, `/message/parts/${index}`, part) : ref;
    const text = asString(part.text);
    if (isObject(part.functionCall)) {
      const { id, name, args } = part.functionCall;
      const tool = describeCall(asString(name) ?? 'unknown', asObject(args));
      if (!session.get(key)) state.calls.push({ id: asString(id) ?? tool.name, key, session: sessionKey });
      session.add(key, { kind: 'tool', tool, text: '', ...common }, piece);
    } else if (text?.trim()) {
      session.add(key, { kind: part.thought ? 'reasoning' : 'reply', text, model, ...common }, piece);
      if (!part.thought) replyKey = key;
    }
  }
  const echo = takeAssistantRequest(line, record, model);
  if (echo && replyKey) session.copy(replyKey, echo);
  session.describe({ contextWindow: asCount(record.contextWindowSize) });
}

export function findCall({ state, sessionKey }: Line, id: unknown): number {
  return state.calls.findLastIndex((call) => call.id === id && call.session === sessionKey);
}

export function takeToolResult(line: Line, record: JsonObject): void {
  const { state, session, out, ref } = line;
  const content = asObject(record.message).parts;
  const details = asObject(record.toolCallResult);
  const responses = partsOf(content).flatMap(({ functionResponse }) =>
    isObject(functionResponse) ? [functionResponse] : [],
  );
  for (const response of responses.length > 0 ? responses : [{ id: details.callId, name: undefined }]) {
    const callId = asString(response.id);
    const position = findCall(line, callId ?? response.name);
    const key = state.calls[position]?.key ?? '';
    const call = session.get(key);
    if (call?.kind !== 'tool') {
      out.problem('The result belongs to no call in the file', ref);
      continue;
    }
    const own = responses.length <= 1 || details.callId === callId ? details : {};
    const result = describeResult(call.tool, { content, callId, status: own.status, display: own.resultDisplay });
    session.result(key, { ...result, durationMs: asCount(own.durationMs) }, ref);
    if (own.resultDisplay) session.copy(key, within(ref, '/toolCallResult/resultDisplay', own.resultDisplay));
    if (call.tool.action !== 'delegate') state.calls.splice(position, 1);
  }
}
