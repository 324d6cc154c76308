/**
 * In code mode the model writes a script that calls the tools. Each call is an event, and the script is none. The calls
 * that are sure to run appear at once, so they show while they run and after a kill. Items then complete them, and
 * add those that the script's text could not tell (see items.ts).
 */
import type { ToolCall } from '../../../shared/events.ts';
import { imagesOf, textsOf, withoutImages } from './content.ts';
import type { Line } from './line.ts';
import { answerCall, startCall } from './open-calls.ts';
import { fromHeader, fromJson, type Outcome } from './results.ts';
import { callSites } from './script.ts';
import type { Call } from './state.ts';
import { describeCall } from './tools.ts';

const SCRIPT_HEADER = /^Script (\w+).*\n?(?:Wall time.*\n)?(?:Output:\n?)?/;

export function readScript(line: Line, id: string, script: string): void {
  let inOrder = true;
  for (const { name, args, runsOnce } of callSites(script)) {
    const tool = describeCall(name, args, line.state.cwd);
    inOrder &&= runsOnce;
    // After a loop or a branch, only its item can put a call in its true place. Legacy files have no items.
    const awaitsItem = !inOrder && line.ordinal !== undefined && (tool.action === 'shell' || tool.action === 'edit');
    if (runsOnce && !awaitsItem)
      startCall(line, id, isDescribed(tool) ? tool : { ...tool, input: script }, args, 'call');
  }
  // The script stands in for its calls until an item names one.
  if (line.eventsAdded === 0) startCall(line, id, describeCall('exec', script, undefined), undefined, 'whole');
}

export function readScriptOutput(line: Line, calls: readonly Call[], output: unknown): void {
  const [first = '', ...rest] = textsOf(output);
  const [header = '', status = 'failed'] = SCRIPT_HEADER.exec(first) ?? [];
  const printed = [first.slice(header.length), ...rest].filter((text) => text !== '');
  const images = imagesOf(output);
  const waiting = calls.filter((call) => !call.itemised);
  for (const [index, call] of calls.entries()) {
    // What was printed is a call's own only where the counts agree. Otherwise it all goes to one call.
    const takesAll = call === waiting.at(-1);
    const text = printed.length === calls.length ? (printed[index] ?? '') : takesAll ? printed.join('\n') : '';
    const outcome = scriptedOutcome(call, text, status, calls.length === 1, printed.length === calls.length);
    call.running = !call.itemised && (status === 'running' || (status === 'completed' && outcome.outcome === 'none'));
    answerCall(line, call, index === calls.length - 1 && images.length > 0 ? { ...outcome, images } : outcome);
  }
}

function scriptedOutcome(
  call: Call,
  printed: string,
  status: string,
  isOnlyCall: boolean,
  isOwnText: boolean,
): Outcome {
  const text = printed === '{}' ? '' : withoutImages(printed);
  const runsCommand = call.role === 'shell' || call.role === 'poll';
  const stated = runsCommand && isOwnText ? (fromJson(text) ?? fromHeader(text)) : undefined;
  if (stated) return stated;
  // A script completes whatever its commands' exit codes were, and a failed one does not say which call threw.
  if (status === 'completed') return { text, outcome: call.role === 'shell' ? 'none' : 'ok' };
  return { text, outcome: status !== 'running' && isOnlyCall ? 'failed' : 'none' };
}

function isDescribed(tool: ToolCall): boolean {
  return tool.action === 'other' || (tool.command ?? tool.path ?? tool.subject ?? tool.todos) !== undefined;
}
