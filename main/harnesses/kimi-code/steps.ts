/** The model's output: as loop events while it happens, and in 2.x again as whole messages when the turn ends. */
import { asObject, asObjects, asString, isObject, type JsonObject, parseJson } from '../../../shared/json.ts';
import { todosOf } from '../common/todos.ts';
import { within } from '../decoder.ts';
import { imagesIn } from './content.ts';
import { addEvent, type Line, latest, modelOf } from './state.ts';
import { callOf, resultOf } from './tools.ts';

export function readLoopEvent(line: Line): void {
  const { agent, out, ref } = line;
  const event = asObject(line.value.event);
  agent.firstStep ??= asString(event.uuid);
  if (event.type === 'step.begin') beginStep(line);
  else if (event.type === 'content.part') readPart(line, asObject(event.part));
  else if (event.type === 'tool.call') readCall(line, event.toolCallId, event.name, event.args);
  else if (event.type === 'tool.result') readResult(line, event.toolCallId, asObject(event.result));
  else if (event.type !== 'step.end') out.unknown(`context.append_loop_event/${String(event.type)}`, ref);
  else if (typeof event.messageId === 'string') agent.steps.push([event.messageId, agent.step]);
}

/** Sessions that were imported from the older CLI have whole messages and no loop events. */
export function readWholeMessage(line: Line, message: JsonObject): void {
  if (message.role === 'tool') {
    readResult(line, message.toolCallId, { output: message.content, isError: message.isError });
    return;
  }
  beginStep(line);
  for (const part of asObjects(message.content)) readPart(line, part);
  for (const call of asObjects(message.toolCalls)) {
    // Protocol 1.0 nests the name and arguments.
    const stated = isObject(call.function) ? call.function : call;
    readCall(line, call.id, stated.name, stated.arguments);
  }
}

function beginStep({ agent }: Line): void {
  agent.step = [];
  agent.stepAt = agent.context.push(null) - 1;
}

function noteInStep({ agent }: Line, key: string): void {
  if (agent.stepAt !== undefined) agent.context[agent.stepAt] ??= key;
}

function textIn(part: JsonObject): string | undefined {
  const text = asString(part.type === 'think' ? part.think : part.text);
  return text?.trim() ? text : undefined;
}

function readPart(line: Line, part: JsonObject): void {
  const text = textIn(part);
  if (part.type !== 'think' && part.type !== 'text') line.out.unknown(`content.part/${String(part.type)}`, line.ref);
  if (text === undefined) return;
  const kind = part.type === 'think' ? 'reasoning' : 'reply';
  const key = addEvent(line, { kind, text, at: line.at, model: modelOf(line.agent) });
  line.agent.step.push(key);
  noteInStep(line, key);
}

function readCall(line: Line, id: unknown, name: unknown, args: unknown): void {
  const tool = callOf(asString(name) ?? 'unknown', asObject(parseJson(args) ?? args));
  const key = addEvent(line, { kind: 'tool', text: '', at: line.at, tool });
  line.agent.calls.push([String(id), key]);
  noteInStep(line, key);
}

function readResult({ agent, session, ref, out, owner }: Line, id: unknown, result: JsonObject): void {
  agent.context.push(null);
  const key = latest(agent.calls, id);
  const call = key === undefined ? undefined : session.get(key);
  if (key === undefined || call?.kind !== 'tool') {
    out.problem('A tool result has no call before it', ref);
    return;
  }
  const outcome = resultOf(call.tool, result);
  const child = call.tool.action === 'delegate' ? /^agent_id: (\S+)/.exec(outcome.text ?? '')?.[1] : undefined;
  const childKey = child && `${owner}/${child}`;
  session.result(key, { ...outcome, childKey, images: imagesIn(result.output, ref.part) }, ref);
}

export function readSpawn({ agent, session, value, ref, owner }: Line): void {
  const key = latest(agent.calls, value.parentToolCallId);
  if (key) session.result(key, { childKey: `${owner}/${String(value.subagentId)}` }, ref);
}

export function readStore({ agent, session, value, ref }: Line): void {
  const isTodoCall = ([, key]: readonly [string, string]): boolean => {
    const event = session.get(key);
    return event?.kind === 'tool' && event.tool.action === 'todo' && event.tool.outcome === 'none';
  };
  const key = value.key === 'todo' ? agent.calls.find(isTodoCall)?.[1] : undefined;
  if (key) session.result(key, { todos: todosOf(value.value, 'title') }, ref);
}

export function readMessageCopy({ agent, session, value, ref, out }: Line): void {
  const { message, meta } = asObject(value.message);
  const { role, content, toolCalls } = asObject(message);
  const prompt = role === 'user' ? latest(agent.inputs, asObject(meta).promptId) : undefined;
  if (prompt && session.copy(prompt, ref)) return;
  out.repetition(ref);
  if (role !== 'assistant') return;
  const said = [...(latest(agent.steps, asObject(meta).messageId) ?? [])];
  for (const [index, part] of asObjects(content).entries()) {
    const key = textIn(part) && said.shift();
    if (key) session.copy(key, within(ref, `/message/message/content/${index}`, part));
  }
  for (const [index, call] of asObjects(toolCalls).entries()) {
    const key = latest(agent.calls, call.id);
    if (key) session.copy(key, within(ref, `/message/message/toolCalls/${index}`, call));
  }
}
