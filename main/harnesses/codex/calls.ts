/** Tool calls and their outputs, as the model made and saw them. */
import type { ToolCall } from '../../../shared/events.ts';
import { asObject, asObjects, asString, type JsonObject, parseJson } from '../../../shared/json.ts';
import { readScript, readScriptOutput } from './code-mode.ts';
import { addEvent, type Line } from './line.ts';
import { answerCall, directCall, startCall } from './open-calls.ts';
import { type Outcome, outcomeOf } from './results.ts';
import { describeCall } from './tools.ts';
import { noteAnswer, noteWork } from './turns.ts';

export function readCall(line: Line, item: JsonObject): void {
  const id = asString(item.call_id ?? item.id) ?? '';
  const name = asString(item.name) ?? nameFromType(item);
  if (name === 'exec' && typeof item.input === 'string') {
    readScript(line, id, item.input);
    return;
  }
  const args = item.input ?? item.action ?? parseJson(item.arguments) ?? item.arguments;
  const namespace = asString(item.namespace);
  // An MCP server's tool is not Codex's own tool of the same name.
  const fullName = namespace?.startsWith('mcp__') ? `${namespace.replace(/_+$/, '')}__${name}` : name;
  startCall(line, id, describeCall(fullName, args, line.state.cwd), args);
}

export function readOutput(line: Line, item: JsonObject): void {
  const { state } = line;
  const id = item.call_id ?? item.id;
  const call = directCall(state, id);
  const scripted = state.calls.filter((other) => other.inScript && other.id === id && !other.answered);
  if (scripted.length > 0) {
    readScriptOutput(line, scripted, item.output);
  } else if (!call) {
    addEvent(line, {
      kind: 'context',
      label: 'Output of a call that is not stored',
      text: outcomeOf(item.output, 'other').text,
    });
  } else if (item.type === 'tool_search_output') {
    const names = asObjects(item.tools).flatMap((tool) => asString(tool.name) ?? []);
    answerCall(line, call, { text: names.join('\n'), outcome: 'ok' });
  } else {
    const outcome = outcomeOf(item.output, call.role);
    answerCall(line, call, call.role === 'spawn' ? withChild(outcome) : outcome);
  }
}

/** A tool that runs on the provider's servers: one item is both the call and its result. */
export function readHostedCall(line: Line, item: JsonObject): void {
  const asked = describeCall(nameFromType(item), item.action, undefined);
  const data = asString(item.result);
  const tool: ToolCall = {
    ...asked,
    subject: asked.subject ?? asString(item.revised_prompt),
    outcome: item.status === 'completed' || data ? 'ok' : item.status === 'failed' ? 'failed' : 'none',
  };
  noteAnswer(line);
  noteWork(line);
  addEvent(line, { kind: 'tool', text: '', tool, ...(data && { images: [{ mediaType: 'image/png', data }] }) });
}

function nameFromType(item: JsonObject): string {
  return asString(item.type)?.replace(/_call$/, '') ?? '';
}

function withChild(outcome: Outcome): Outcome {
  const childKey = asString(asObject(parseJson(outcome.text)).agent_id);
  return childKey ? { ...outcome, childKey } : outcome;
}
