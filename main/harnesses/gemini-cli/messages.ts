/** One message of a chat, however often it is stated. */

import { asCount, asObject, asObjects, asString, asTime, isObject, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { peelTags } from '../common/tags.ts';
import { reportUnreadableCounts } from '../common/token-counts.ts';
import { type EventDraft, within } from '../decoder.ts';
import { hookText, imagesOf, partsOf, textOf, textsOf } from './parts.ts';
import { projectAbove } from './project-hash.ts';
import { type Chat, callKey } from './state.ts';
import { describeCall, describeResult } from './tools.ts';

const GEMINI_WINDOW = 1_048_576;
const INSTRUCTION_FILE = /^--- Context from: (.+) ---\n([\s\S]*?)\n--- End of Context from: \1 ---$/gm;
const NOTICE_LABELS = new Map([
  ['info', 'Notice'],
  ['warning', 'Warning'],
  ['error', 'Error'],
]);

export function isFromModel({ type }: JsonObject): boolean {
  return type === 'gemini' || type === 'qwen';
}

export function isSessionContext({ content }: JsonObject): boolean {
  return textOf(content).trimStart().startsWith('<session_context>');
}

/** What the person typed, apart from what hooks and file mentions added to it. */
export function typedText(message: JsonObject): string {
  const texts = textsOf(message.displayContent ?? message.content);
  return texts.flatMap((text) => peelTags(text, ['hook_context']).rest || []).join('\n');
}

/** Returns the keys of the events that the message states, without those of calls that it only answers. */
export function takeMessage(chat: Chat, id: string, message: JsonObject, ref: RecordRef): string[] {
  if (isFromModel(message)) return takeResponse(chat, id, message, ref);
  if (message.type === 'user') return takeUserMessage(chat, id, message, ref);
  const label = NOTICE_LABELS.get(String(message.type));
  if (!label) chat.out.unknown(`message/${String(message.type)}`, ref);
  const [text, at, isError] = [textOf(message.content), asTime(message.timestamp), message.type === 'error'];
  return label && text ? [state(chat, id, { kind: 'notice', label, text, at, isError }, ref)] : [];
}

/** Ties the results in a message to their calls. False when it holds none. */
export function takeResults({ session, out }: Chat, content: unknown, ref: RecordRef): boolean {
  const responses = partsOf(content).flatMap(({ functionResponse }) =>
    isObject(functionResponse) ? [functionResponse] : [],
  );
  for (const response of responses) {
    const callId = asString(response.id);
    const key = callKey(callId ?? '');
    const call = session.get(key);
    if (call?.kind !== 'tool') out.repetition(ref);
    else if (call.tool.outcome !== 'none') session.copy(key, ref);
    else session.result(key, describeResult(call.tool, { content, callId }), ref);
  }
  return responses.length > 0;
}

/** The first statement stands: later ones have lost their times and models. */
function state({ session }: Chat, key: string, event: EventDraft, ref: RecordRef): string {
  if (!session.copy(key, ref)) session.add(key, event, ref);
  return key;
}

function takeUserMessage(chat: Chat, id: string, message: JsonObject, ref: RecordRef): string[] {
  if (takeResults(chat, message.content, ref)) return [];
  const at = asTime(message.timestamp);
  const sent = textOf(message.content);
  const context = (key: string, label: string, text: string, anchor?: boolean): string =>
    state(chat, key, { kind: 'context', label, text, at, anchor }, ref);
  if (isSessionContext(message)) {
    chat.state.storesContext = true;
    const text = peelTags(sent, ['session_context']).spans[0]?.text ?? sent;
    context(id, 'Session context', text.replace(INSTRUCTION_FILE, ''));
    for (const [, path = '', rules = ''] of text.matchAll(INSTRUCTION_FILE))
      context(`${id}/${path}`, path, rules, true);
    // It is sent afresh each time, so no rewind or compression reaches it.
    return [];
  }
  const [text, images] = [typedText(message), imagesOf(message.content)];
  const keys = text.trim() || images.length > 0 ? [state(chat, id, { kind: 'prompt', text, at, images }, ref)] : [];
  chat.state.hasPrompt ||= keys.length > 0;
  const pieces = textsOf(message.content).map((piece) => peelTags(piece, ['hook_context']));
  const hooks = pieces.flatMap(({ spans }) => spans.map((span) => span.text)).join('\n\n');
  if (hooks) keys.push(context(`${id}/hook`, 'Hook output', hookText(hooks)));
  const expanded = pieces.flatMap(({ rest }) => rest || []).join('\n');
  const added = (expanded.startsWith(text) ? expanded.slice(text.length) : expanded).trim();
  if (added) keys.push(context(`${id}/expanded`, 'Expanded prompt', added));
  return keys;
}

function takeResponse(chat: Chat, id: string, message: JsonObject, ref: RecordRef): string[] {
  const common = { at: asTime(message.timestamp), model: asString(message.model) };
  const keys: string[] = [];
  const say = (key: string, kind: 'reply' | 'reasoning', text: string, field: string): void => {
    if (!text.trim()) return;
    chat.session.add(key, { kind, text, ...common }, within(ref, `/${field}`, message[field]));
    keys.push(key);
  };
  const thoughts = asObjects(message.thoughts).map(({ subject, description }) =>
    [asString(subject) && `**${subject}**`, asString(description)].filter(Boolean).join('\n'),
  );
  say(`${id}/thoughts`, 'reasoning', thoughts.join('\n\n'), 'thoughts');
  say(id, 'reply', textOf(message.content), 'content');
  for (const [index, call] of partsOf(message.toolCalls ?? []).entries()) {
    keys.push(
      takeCall(chat, asString(call.id) ?? `${id}/${index}`, call, within(ref, `/toolCalls/${index}`, call), common.at),
    );
  }
  // A history that was loaded from a checkpoint has its calls only as parts.
  for (const call of asObjects(partsOf(message.content).map((part) => part.functionCall))) {
    if (typeof call.id === 'string') keys.push(takeCall(chat, call.id, call, ref, common.at));
  }
  takeTokens(chat, id, message, ref);
  return keys;
}

function takeCall(
  { session, state }: Chat,
  callId: string,
  call: JsonObject,
  ref: RecordRef,
  at: number | null,
): string {
  const key = callKey(callId);
  const known = session.get(key);
  const tool =
    known?.kind === 'tool' ? known.tool : describeCall(asString(call.name) ?? 'unknown', asObject(call.args));
  if (known) session.copy(key, ref);
  else session.add(key, { kind: 'tool', tool, text: '', at }, ref);

  const hasEnded = Boolean(call.result) || ['success', 'error', 'cancelled'].includes(String(call.status));
  if (hasEnded && tool.outcome === 'none') {
    const result = describeResult(tool, {
      content: call.result,
      callId,
      status: call.status,
      display: call.resultDisplay,
    });
    const childKey = asString(call.agentId);
    const delegated = childKey === undefined ? {} : ({ childKey, action: 'delegate' } as const);
    session.result(key, { ...result, ...delegated }, call.result ? within(ref, '/result', call.result) : ref);
  }
  const cwd = state.projectHash && tool.path && projectAbove(tool.path, state.projectHash);
  if (cwd) {
    session.describe({ cwd });
    state.projectHash = undefined;
  }
  return key;
}

function takeTokens({ session, out }: Chat, id: string, message: JsonObject, ref: RecordRef): void {
  const tokens = asObject(message.tokens);
  reportUnreadableCounts([tokens.input, tokens.output, tokens.cached, tokens.thoughts], out, ref);
  const [input, output] = [asCount(tokens.input), asCount(tokens.output)];
  if (input === undefined && output === undefined) return;
  const [cached, model] = [asCount(tokens.cached) ?? null, asString(message.model) ?? null];
  const prompt = (input ?? 0) + (asCount(tokens.tool) ?? 0);
  // OpenAI-style providers count thoughts inside the output, which the total gives away.
  const thoughts = asCount(tokens.total) === prompt + (output ?? 0) ? 0 : (asCount(tokens.thoughts) ?? 0);
  const mayBeMerged = ref.line === undefined && asObjects(message.toolCalls).length > 1;
  session.request(
    id,
    {
      at: asTime(message.timestamp),
      model,
      input: Math.max(0, prompt - (cached ?? 0)),
      output: (output ?? 0) + thoughts,
      cacheRead: cached,
      cacheWrite: null,
      caveat: mayBeMerged ? 'This release stores no tokens for a response that holds only tool calls.' : undefined,
    },
    ref,
  );
  if (model?.includes('gemini')) session.describe({ contextWindow: GEMINI_WINDOW });
}
