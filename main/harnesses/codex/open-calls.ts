/** The calls that later lines can still add to. */
import type { ToolCall } from '../../../shared/events.ts';
import { asNumber, asObject } from '../../../shared/json.ts';
import { addEvent, digest, type Line } from './line.ts';
import type { Outcome } from './results.ts';
import type { Call, State } from './state.ts';
import { noteAnswer, noteWork } from './turns.ts';

const CALLS_KEPT = 128;
/** A call's item can trail its output by a few lines. */
const FINISHED_KEPT = 4;

export function startCall(line: Line, id: string, tool: ToolCall, args: unknown, inScript?: 'call' | 'whole'): void {
  const { state } = line;
  noteAnswer(line);
  noteWork(line);
  const role = inScript === 'whole' ? 'script' : roleOf(tool);
  state.calls = state.calls
    .filter((call, index) => !isFinished(call) || index >= state.calls.length - FINISHED_KEPT)
    .slice(-CALLS_KEPT);
  state.calls.push({
    key: addEvent(line, { kind: 'tool', text: '', tool }),
    id,
    role,
    inScript: inScript && true,
    digest: tool.command && digest(tool.command),
    process: role === 'poll' ? asNumber(asObject(args).session_id)?.toString() : undefined,
  });
}

export function directCall(state: State, id: unknown): Call | undefined {
  return state.calls.findLast((call) => call.id === id && !call.inScript);
}

/** Gives a call its output. */
export function answerCall(line: Line, call: Call, { process, ...result }: Outcome): void {
  call.answered = true;
  if (call.role === 'poll') {
    followProcess(line, call, { ...result, process });
  } else if (call.itemised) {
    // The item has the true status, and a command's output before it was cut for the model.
    const hasText = Boolean(line.session.get(call.key)?.text);
    line.session.result(call.key, hasText ? {} : { text: result.text, images: result.images }, line.ref);
  } else {
    call.process = process;
    line.session.result(call.key, result, line.ref);
  }
}

/** A slow command ends in a later poll. The exit is the command's, and the poll itself went well. */
function followProcess({ state, session, ref }: Line, poll: Call, result: Outcome): void {
  const command = state.calls.findLast(
    (call) => call.role === 'shell' && call.process && call.process === poll.process,
  );
  const { text, exitCode, outcome, process } = result;
  const isPlainPoll = process !== undefined || (command !== undefined && exitCode !== undefined);
  session.result(poll.key, isPlainPoll ? { text, outcome: 'ok' } : result, ref);
  if (!command || !isPlainPoll) return;
  command.process = process;
  if (command.itemised) return;
  session.result(command.key, { text: (session.get(command.key)?.text ?? '') + text, outcome, exitCode }, ref);
}

function isFinished(call: Call): boolean {
  return call.answered === true && !call.running && (call.role !== 'shell' || call.process === undefined);
}

function roleOf({ name, action }: ToolCall): Call['role'] {
  if (action === 'shell' || action === 'edit') return action;
  if (action === 'delegate') return 'spawn';
  if (name.startsWith('mcp__')) return 'mcp';
  return name === 'write_stdin' ? 'poll' : 'other';
}
