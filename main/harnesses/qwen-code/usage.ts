/** A request is stated by a telemetry event and by its assistant record. Side requests have only the first. */

import { asCount, asObject, asObjects, asString, asTime, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { addTokens, NO_TOKENS, type Tokens } from '../../../shared/usage.ts';
import { reportUnreadableCounts } from '../common/token-counts.ts';
import { type Output, type RequestDraft, within } from '../decoder.ts';
import { agentKey, agentOf, type Line, type TranscriptState, type Unpaired } from './state.ts';

const MOST_UNPAIRED = 8;
/** Joins the session's id and the prompt's number in the `prompt_id` of the conversation's own requests. */
const MAIN_PROMPT = '########';

/** Whether thoughts are inside the output depends on the provider, so the output is taken from the total. */
function tokensOf(
  fields: readonly [prompt: unknown, cached: unknown, output: unknown, total: unknown],
): Tokens | undefined {
  const [prompt, cached, output, total] = fields.map(asCount);
  if (!prompt && !output) return undefined;
  return {
    input: Math.max(0, (prompt ?? 0) - (cached ?? 0)),
    output: Math.max(output ?? 0, prompt && total ? total - prompt : 0),
    cacheRead: cached ?? null,
    cacheWrite: null,
  };
}

function countsOf({ input, output, cacheRead }: Tokens): string {
  return `${input + (cacheRead ?? 0)}+${output}`;
}

export function takeTelemetryRequest(line: Line, event: JsonObject): void {
  const { state, out, ref, common } = line;
  const counts = [
    event.input_token_count,
    event.cached_content_token_count,
    event.output_token_count,
    event.total_token_count,
  ] as const;
  reportUnreadableCounts(counts, out, ref);
  const tokens = tokensOf(counts);
  if (!tokens) return;
  const request = { ...tokens, ...common, model: asString(event.model) ?? null };
  const echo = event.response_text
    ? within(ref, '/systemPayload/uiEvent/response_text', event.response_text)
    : undefined;
  if (echo) out.repetition(echo);
  if (!event.subagent_id) {
    const isSide =
      /^compress-/.test(String(event.prompt_id)) || asString(event.prompt_id)?.includes(MAIN_PROMPT) === false;
    pair(line, { ...request, scope: isSide ? 'side' : undefined }, { isTelemetry: true, echo });
    return;
  }
  // A fork does not copy its parent's subagents.
  const agent = common.copied ? undefined : agentOf(state, out, event.subagent_id);
  if (!agent) return;
  const child = out.session(agentKey(state, agent.id));
  child.describe({ title: asString(event.subagent_task_name) ?? asString(event.subagent_name) });
  child.request(countsOf(tokens), request, ref);
}

/** Returns where the telemetry repeats this record's text. */
export function takeAssistantRequest(line: Line, record: JsonObject, model: string | undefined): RecordRef | undefined {
  const usage = asObject(record.usageMetadata);
  const counts = [
    usage.promptTokenCount,
    usage.cachedContentTokenCount,
    usage.candidatesTokenCount,
    usage.totalTokenCount,
  ] as const;
  reportUnreadableCounts(counts, line.out, line.ref);
  const tokens = tokensOf(counts);
  if (!tokens) return undefined;
  const request = { ...tokens, ...line.common, model: model ?? null };
  if (!line.agent) return pair(line, request, { isTelemetry: false })?.echo;
  // Its twin is in another file and shares no id. A subagent's context grows with each request, so the counts name it.
  line.session.request(countsOf(tokens), request, line.ref);
  return undefined;
}

function pair(line: Line, request: RequestDraft, own: Pick<Unpaired, 'isTelemetry' | 'echo'>): Unpaired | undefined {
  const { state, session, key, ref } = line;
  const counts = countsOf(request);
  const twin = state.unpaired.findLast((other) => other.counts === counts && other.isTelemetry !== own.isTelemetry);
  state.unpaired = twin
    ? state.unpaired.filter((other) => other !== twin)
    : [...state.unpaired, { key, counts, ...own }].slice(-MOST_UNPAIRED);
  state.lastRequestAt = request.at ?? state.lastRequestAt;
  session.request(twin?.key ?? key, request, ref);
  return twin;
}

/** A line of the totals that each clean exit writes. The last one covers the earlier ones. */
export function takeTotal(state: TranscriptState, total: JsonObject): void {
  const tokens = asObjects(Object.values(asObject(total.models)))
    .flatMap((model) => tokensOf([model.inputTokens, model.cachedTokens, model.outputTokens, model.totalTokens]) ?? [])
    .reduce(addTokens, NO_TOKENS);
  state.stated = { tokens, at: asTime(total.timestamp) ?? 0 };
}

export function describeTotal({ stated, sessionId, lastRequestAt = 0 }: TranscriptState, out: Output): void {
  if (!stated || sessionId === undefined) return;
  const knownDifference =
    lastRequestAt > stated.at ? 'The session went on after Qwen Code wrote this total.' : undefined;
  const statedTotal = { tokens: stated.tokens, includesSubagents: true, includesInherited: true, knownDifference };
  out.session(sessionId).describe({ statedTotal });
}
