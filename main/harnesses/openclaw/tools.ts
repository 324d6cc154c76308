import type { ToolCall } from '../../../shared/events.ts';
import { asArray, asNumber, asObject, asString, isObject, type JsonObject, parseJson } from '../../../shared/json.ts';
import { textOf } from '../common/content-blocks.ts';
import { todosOf } from '../common/todos.ts';
import type { ToolResult } from '../decoder.ts';
import { type Entry, keyLinkedTo, withLinks } from '../pi/entry.ts';
import { type Actions, callOf, PI_ACTIONS, resultOf } from '../pi/tools.ts';

const ACTIONS: Actions = {
  ...PI_ACTIONS,
  exec: 'shell',
  web_search: 'search',
  memory_search: 'search',
  progress_card: 'todo',
  update_plan: 'todo',
  sessions_spawn: 'delegate',
};

/** Less common tools are called through this one. */
const WRAPPER = 'tool_call';
const FAILURES = ['error', 'failed', 'forbidden'];

export function openClawCall(name: string, given: JsonObject): ToolCall {
  const isWrapped = name === WRAPPER;
  const inner = isWrapped ? (asString(given.id) ?? name).replace(/^openclaw:core:/, '') : name;
  const input = isWrapped ? asObject(parseJson(given.args) ?? given.args) : given;
  const call = callOf(ACTIONS, inner, input);
  const todos = call.action === 'todo' && Array.isArray(input.plan) ? todosOf(input.plan, 'step') : undefined;
  return { ...call, name, todos, subject: call.subject ?? (isWrapped ? inner : undefined) };
}

export function openClawResult(entry: Entry, outer: JsonObject, call: ToolCall, key: string): ToolResult {
  const wrapped = call.name === WRAPPER ? asObject(outer.details).result : undefined;
  const message = isObject(wrapped) ? { ...wrapped, isError: outer.isError || wrapped.isError } : outer;
  const details = asObject(message.details);
  const result = resultOf(call, {
    ...message,
    isError: message.isError === true || FAILURES.includes(`${details.status}`),
  });
  if (call.action === 'delegate') return { ...result, childKey: childWithKey(entry, message) };
  if (call.action !== 'shell') endBackgroundCommand(entry, details);
  else if (details.status === 'running') {
    entry.thread.runningCalls = withLinks(entry.thread.runningCalls, [[`${details.sessionId}`, key]]);
    return { ...result, outcome: 'none' };
  }
  return result;
}

function childWithKey({ thread }: Entry, message: JsonObject): string | undefined {
  const { childSessionKey } = asObject(message.details ?? parseJson(textOf(message.content)));
  const children = asArray(parseJson(thread.hints.children)).map(asArray);
  return asString(children.find(([key]) => key === childSessionKey)?.[1]);
}

/** A slow command goes to the background, and a later `process` call learns how it ended. */
function endBackgroundCommand({ thread, session, ref }: Entry, details: JsonObject): void {
  const key = keyLinkedTo(thread.runningCalls, details.sessionId);
  if (key === undefined || (details.status !== 'completed' && details.status !== 'failed')) return;
  const exitCode = asNumber(details.exitCode);
  const outcome = exitCode || details.status === 'failed' ? 'failed' : 'ok';
  session.result(key, { outcome, exitCode, text: asString(details.aggregated) }, ref);
  thread.runningCalls = thread.runningCalls.filter(([, running]) => running !== key);
}
