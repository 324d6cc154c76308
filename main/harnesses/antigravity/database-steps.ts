import type { ToolOutcome } from '../../../shared/events.ts';
import {
  asCount,
  asNumber,
  asObject,
  asObjects,
  asString,
  asStrings,
  asTime,
  type JsonObject,
  parseJson,
} from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import type { Tokens } from '../../../shared/usage.ts';
import { type ImageDraft, within } from '../decoder.ts';
import { STATUS, STEP_TYPES } from './schema.ts';
import { type Call, CONTEXT_LABELS, type Result, type Step, type StepBody } from './step.ts';
import { conversationIdIn } from './tools.ts';

const FAILED: readonly unknown[] = [STATUS.cancelled, STATUS.error, STATUS.interrupted];
/** Pending, running, generating, waiting and queued. */
const UNFINISHED: readonly unknown[] = [STATUS.pending, STATUS.running, 8, 9, 11];
const CONTEXT_TYPES = { 90: 'reminder', 98: 'history', 101: 'systemMessage' } as const;

export function timeOf(time: unknown): number | null {
  const { seconds, nanos } = asObject(time);
  return asTime((asCount(seconds) ?? 0) * 1000 + Math.floor((asCount(nanos) ?? 0) / 1e6));
}

export function stepOfRow(row: JsonObject, ref: RecordRef): Step {
  const payload = asObject(row.step_payload);
  const metadata = asObject(payload.metadata ?? row.metadata);
  const [prompt, response] = [asObject(payload.prompt), asObject(payload.response)];
  return {
    index: asCount(row.idx) ?? 0,
    at: timeOf(metadata.createdAt),
    ref,
    body: bodyOf(row, payload, metadata, ref),
    usage: tokensOf(metadata.usage),
    repeats: [
      ...(prompt.text && prompt.items ? [within(ref, '/step_payload/prompt/items', prompt.items)] : []),
      ...(response.text && response.textAgain
        ? [within(ref, '/step_payload/response/textAgain', response.textAgain)]
        : []),
    ],
  };
}

/** Protobuf leaves zeros out. Cache writes have never been found filled in, so their absence is no zero. */
function tokensOf(usage: unknown): Tokens | undefined {
  const { input, output, cacheRead, cacheWrite } = asObject(usage);
  if (!input && !output && !cacheRead) return undefined;
  return {
    input: asCount(input) ?? 0,
    output: asCount(output) ?? 0,
    cacheRead: asCount(cacheRead) ?? 0,
    cacheWrite: asCount(cacheWrite) ?? null,
  };
}

function bodyOf(row: JsonObject, payload: JsonObject, metadata: JsonObject, ref: RecordRef): StepBody {
  const type = row.step_type ?? payload.type;
  if (metadata.answers) return resultOf(row, payload, metadata);
  if (payload.prompt) return promptOf(asObject(payload.prompt), ref);
  if (payload.checkpoint) return checkpointOf(asObject(payload.checkpoint));
  if (payload.response) {
    const { text, textAgain, reasoning, calls } = asObject(payload.response);
    return {
      kind: 'response',
      text: asString(text ?? textAgain) ?? '',
      reasoning: asString(reasoning) ?? '',
      calls: asObjects(calls).map(callOf),
    };
  }
  const context = Object.entries(CONTEXT_TYPES).find(([number]) => Number(number) === type)?.[1];
  if (context)
    return { kind: 'context', label: CONTEXT_LABELS[context], text: asString(asObject(payload[context]).text) ?? '' };
  const error = errorOf(row, payload);
  if (error) return { kind: 'error', text: error };
  const isStillEmpty = type === STEP_TYPES.model && (row.status ?? payload.status) !== STATUS.done;
  return isStillEmpty
    ? { kind: 'response', text: '', reasoning: '', calls: [] }
    : { kind: 'unknown', type: `step type ${type}` };
}

function callOf(call: JsonObject): Call {
  return {
    id: asString(call.id),
    name: asString(call.name) ?? 'unnamed tool',
    args: asObject(parseJson(call.arguments)),
  };
}

function promptOf(prompt: JsonObject, ref: RecordRef): StepBody {
  const text = asString(prompt.text) ?? asStrings(asObjects(prompt.items).map((item) => item.text)).join('');
  const images = [...asObjects(prompt.images), ...asObjects(prompt.media)].flatMap(
    ({ base64, mediaType }): ImageDraft[] =>
      typeof base64 === 'string' && typeof mediaType === 'string' && mediaType.startsWith('image/')
        ? [{ mediaType, data: base64, in: ref }]
        : [],
  );
  return { kind: 'prompt', text, images };
}

/** Most checkpoints only make a title. */
function checkpointOf({ titleOnly, title, goal, summary, codeSummary, prompts }: JsonObject): StepBody {
  if (titleOnly || !summary)
    return { kind: 'title', text: (asString(title ?? goal) ?? '').trim().split('\n')[0] ?? '' };
  return { kind: 'compaction', text: asStrings([summary, codeSummary]).join('\n\n'), prompts: asStrings(prompts) };
}

/** The fields of an error have no published names, so its first text stands for it. */
function errorOf(row: JsonObject, payload: JsonObject): string | undefined {
  return asStrings(Object.values(asObject(payload.error ?? row.error_details))).find(Boolean);
}

function resultOf(row: JsonObject, payload: JsonObject, metadata: JsonObject): Result {
  const status = row.status ?? payload.status;
  const [command, file] = [asObject(payload.command), asObject(payload.viewFile)];
  const told = asString(asObject(asObject(payload.tool).result).text);
  const names = asStrings(asObjects(asObject(payload.list).entries).map(({ name }) => name));
  const bare = [
    asObject(command.output).text,
    file.content,
    asObject(payload.grep ?? payload.mcp).output,
    names.join('\n'),
  ];
  const exitCode = asNumber(command.exitCode);
  // A command that failed has the status of one that is done.
  const failed = FAILED.includes(status) || exitCode || command.rejected;
  const outcome: ToolOutcome = failed ? 'failed' : UNFINISHED.includes(status) ? 'none' : 'ok';
  const [start, end] = [timeOf(metadata.createdAt), timeOf(metadata.completedAt)];
  const content = asString(file.content);
  return {
    kind: 'result',
    call: callOf(asObject(metadata.answers)),
    text: told ?? asStrings(bare).find(Boolean) ?? errorOf(row, payload) ?? '',
    isBare: told === undefined,
    outcome,
    exitCode,
    fileContent: content !== undefined && Buffer.byteLength(content) === file.fileBytes ? content : undefined,
    childKey: payload.subagent ? conversationIdIn(JSON.stringify(payload.subagent), '"') : undefined,
    durationMs: start && end ? asCount(end - start) : undefined,
  };
}
