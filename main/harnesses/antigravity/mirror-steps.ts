/** The mirror under `brain/`: all that can be read of a conversation whose own file is encrypted or gone. */
import {
  asCount,
  asObject,
  asObjects,
  asString,
  asTime,
  type JsonObject,
  lookup,
  parseJson,
} from '../../../shared/json.ts';
import type { Tokens } from '../../../shared/usage.ts';
import type { SourceRecord } from '../../stores/source.ts';
import { tagText } from '../common/tags.ts';
import type { Output } from '../decoder.ts';
import { FULL_MIRROR } from './discover.ts';
import { type Call, CONTEXT_LABELS, type Step, type StepBody } from './step.ts';

const LABELS = {
  EPHEMERAL_MESSAGE: CONTEXT_LABELS.reminder,
  CONVERSATION_HISTORY: CONTEXT_LABELS.history,
  SYSTEM_MESSAGE: CONTEXT_LABELS.systemMessage,
  KNOWLEDGE_ARTIFACTS: 'Knowledge',
};
const TOKEN_FIELDS = ['input_tokens', 'output_tokens', 'cache_read_tokens'];
const REQUEST = /^\s*<USER_REQUEST>([\s\S]*)<\/USER_REQUEST>([\s\S]*)$/;
const COMPACTED = /^\s*(# Resuming from a compaction|<CONTEXT_SUMMARY>)/;
const TIMES = /^Created At: (.*)\n(?:Completed At: (.*)(?:\n|$))?/;
const UNFINISHED = /^(PENDING|RUNNING|GENERATING|WAITING|QUEUED)$/;

/** One mirror's steps in order. Its lines can be out of order, and a step can be written again when it is done. */
export function mirrorSteps(lines: readonly SourceRecord[], out: Output): Step[] {
  const undone: Step[] = [];
  const steps = new Map<number, Step>();
  for (const { value, ref } of lines) {
    const line = asObject(value);
    const index = asCount(line.step_index);
    if (index === undefined) {
      out.problem('The line has no step_index', ref);
      continue;
    }
    const miscounted = TOKEN_FIELDS.find((field) => field in line && asCount(line[field]) === undefined);
    if (miscounted) out.problem(`Its ${miscounted} is no number, so the totals lack it`, ref);
    const body = bodyOf(line, ref.part.endsWith(FULL_MIRROR));
    const step = { index, at: asTime(line.created_at), ref, body, usage: tokensOf(line) };
    const known = steps.get(index);
    // A later prompt in the place of an earlier step: the conversation was wound back to there.
    if (known && body.kind === 'prompt' && (step.at ?? 0) > (known.at ?? 0)) {
      const left = inOrder(steps).filter((other) => other.index >= index);
      undone.push(...left.map((other) => ({ ...other, abandoned: true })));
      for (const other of left) steps.delete(other.index);
    } else if (known) out.repetition(known.ref);
    steps.set(index, step);
  }
  return interleaved(inOrder(steps), undone);
}

function inOrder(steps: ReadonlyMap<number, Step>): Step[] {
  return [...steps.values()].sort((a, b) => a.index - b.index);
}

/** Each undone step goes before the first live one that was written after it. */
function interleaved(live: readonly Step[], undone: readonly Step[]): Step[] {
  const all = [...live];
  for (const step of undone) {
    const next = all.findIndex(
      ({ abandoned, body, ref }) => !abandoned && body.kind === 'prompt' && (ref.line ?? 0) > (step.ref.line ?? 0),
    );
    all.splice(next < 0 ? all.length : next, 0, step);
  }
  return all;
}

function tokensOf(line: JsonObject): Tokens | undefined {
  const [input, output, cacheRead] = TOKEN_FIELDS.map((field) => asCount(line[field]));
  if (!input && !output && !cacheRead) return undefined;
  return { input: input ?? 0, output: output ?? 0, cacheRead: cacheRead ?? 0, cacheWrite: null };
}

function bodyOf(line: JsonObject, isFull: boolean): StepBody {
  const text = asString(line.content) ?? '';
  const type = asString(line.type) ?? 'line without a type';
  const label = lookup(LABELS, type);
  if (label) return { kind: 'context', label, text };
  switch (type) {
    case 'USER_INPUT': {
      const [, request = text.replace(/^\s*<USER_REQUEST>/, ''), injected = ''] = REQUEST.exec(text) ?? [];
      return { kind: 'prompt', text: request.trim(), injected: injected.trim() };
    }
    case 'PLANNER_RESPONSE': {
      const calls = asObjects(line.tool_calls).map((call) => callOf(call, isFull));
      return { kind: 'response', text, reasoning: asString(line.thinking) ?? '', calls };
    }
    case 'CHECKPOINT':
      return checkpointOf(text);
    case 'ERROR_MESSAGE':
      return { kind: 'error', text: text.replace(TIMES, '') || (asString(line.error) ?? '') };
    default:
      // Each tool has a type of its own, and new ones come with each release.
      return line.source === 'MODEL' || type === 'GENERIC' ? resultOf(line, text) : { kind: 'unknown', type };
  }
}

/** Only the short mirror encodes each value a second time. A value that it cut no longer parses. */
function callOf({ name, args }: JsonObject, isFull: boolean): Call {
  const entries = Object.entries(asObject(parseJson(args) ?? args));
  const decoded = entries.map(([key, value]) => [key, isFull ? value : (parseJson(value) ?? value)]);
  return { name: asString(name) ?? 'unnamed tool', args: Object.fromEntries(decoded) };
}

function checkpointOf(text: string): StepBody {
  if (!COMPACTED.test(text)) return { kind: 'title', text: /^# USER Objective:\s*(.*)/m.exec(text)?.[1] ?? '' };
  const requests = /^# User Requests\n(?:The following.*\n)?([\s\S]*?)(?=^# Previous Session|^<summary>)/m.exec(
    text,
  )?.[1];
  return {
    kind: 'compaction',
    text: (tagText(text, 'summary') ?? text).trim(),
    prompts: requests ? [requests.trim()] : [],
  };
}

function resultOf(line: JsonObject, text: string): StepBody {
  const [header = '', created, completed] = TIMES.exec(text) ?? [];
  const [start, end, status] = [asTime(created), asTime(completed), asString(line.status) ?? ''];
  return {
    kind: 'result',
    text: text.slice(header.length) || (asString(line.error) ?? ''),
    outcome: /^(ERROR|CANCEL|INTERRUPTED)/.test(status) ? 'failed' : UNFINISHED.test(status) ? 'none' : 'ok',
    // These times are in whole seconds, so a difference of none is no measurement.
    durationMs: start && end && end > start ? end - start : undefined,
  };
}
