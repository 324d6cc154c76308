/** Ties the several records of a tool call to one event. */
import { asArray, asObject, asObjects, asString, type JsonObject, parseJson } from '../../../shared/json.ts';
import { todosOf } from '../common/todos.ts';
import { type SessionOutput, within } from '../decoder.ts';
import type { Child } from './layout.ts';
import { type Call, emit, freshKey, type Line, type State } from './state.ts';
import { callOf, resultOf } from './tools.ts';

export function addCall(line: Line, key: string, id: unknown, { name, arguments: given }: JsonObject): Call {
  const tool = callOf(asString(name) ?? 'unknown', asObject(parseJson(given) ?? given));
  const call = { key: emit(line, key, { kind: 'tool', text: '', tool }), at: line.at };
  line.state.calls.set(id, call);
  if (tool.action === 'delegate') line.state.delegations.push(call);
  return call;
}

/** `tool/call`, or the start of a call that `run_code` makes. */
export function takeCall(line: Line): void {
  const { state, session, data } = line;
  const id = data.subCallId ?? data.callId;
  let call = state.calls.get(id);
  if (call && call.endedAt === undefined) session.copy(call.key, line.ref);
  else call = addCall(line, freshKey(line, `${id}`), id, data);
  call.startedAt = line.at;
  if (data.name === 'todo_write') state.latestTodoCall = call.key;
}

export function takeResult(line: Line): void {
  const message = asObject(line.data.message);
  // Before format 4 a result is wrapped in a block.
  const result = asObjects(message.content).find(({ type }) => type === 'tool-result') ?? message;
  const id = asObject(message.source).callId ?? result.toolCallId;
  const call = line.state.calls.get(id);
  // Pruning logs a shortened result over the first, which is the full one.
  if (call?.endedAt !== undefined) line.session.copy(call.key, line.ref);
  else finish(line, call ?? addCall(line, freshKey(line, `${id}`), id, {}), result);
}

export function takeDispatch(line: Line): void {
  const { data } = line;
  const call = line.state.calls.get(data.subCallId);
  const isOpen = call && call.endedAt === undefined;
  finish(line, isOpen ? call : addCall(line, freshKey(line, `${data.subCallId}`), data.subCallId, data), data);
}

function finish({ session, out, data, ref, at }: Line, call: Call, result: JsonObject): void {
  const event = session.get(call.key);
  if (event?.kind !== 'tool') return;
  call.endedAt = at;
  const meta = asObject(data.meta);
  if (meta.lines) out.repetition(within(ref, '/data/meta/lines', meta.lines));
  // A resume makes these up to close what a kill left open.
  const { code } = asObject(data.error);
  const isMadeUp = code === 'TOOL_OUTCOME_UNKNOWN' || code === 'TOOL_NOT_STARTED';
  const told = resultOf(event.tool, result, meta);
  const durationMs = at && call.startedAt ? Math.max(0, at - call.startedAt) : undefined;
  session.result(call.key, isMadeUp ? { text: told.text } : { ...told, durationMs }, ref);
}

/** The list as the harness took it, which is what counts. */
export function takeTodos({ state, session, data, ref }: Line): void {
  const event = session.get(state.latestTodoCall ?? '');
  if (!state.latestTodoCall || event?.kind !== 'tool') return;
  session.revise(state.latestTodoCall, { ...event, tool: { ...event.tool, todos: todosOf(data.todos, 'content') } });
  session.copy(state.latestTodoCall, ref);
  state.latestTodoCall = undefined;
}

/** A call's child was created while the call ran, and is labelled with the call's description. */
export function linkSubagents(state: State, session: SessionOutput): void {
  const unclaimed = (asArray(parseJson(state.hints.children)) as Child[]).toSorted((a, b) => a.createdAt - b.createdAt);
  for (const { key, at, endedAt } of state.delegations) {
    const event = session.get(key);
    if (event?.kind !== 'tool') continue;
    const position = unclaimed.findIndex(
      ({ createdAt, label }) =>
        createdAt >= (at ?? 0) && createdAt <= (endedAt ?? createdAt) && (!label || label === event.tool.subject),
    );
    const [child] = position < 0 ? [] : unclaimed.splice(position, 1);
    if (child) session.revise(key, { ...event, tool: { ...event.tool, childKey: child.id } });
  }
}
