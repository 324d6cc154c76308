/**
 * Titles, summaries and other side requests have no assistant line. Claude Code's own running count, `cost-state`,
 * takes them in, so they are what is left of it once every request on record is taken away.
 */
import { asCount, asNumber, asObject, asString, asTime, isObject, type JsonObject } from '../../../shared/json.ts';
import type { RecordRef } from '../../../shared/records.ts';
import { addTokens, NO_TOKENS, subtractTokens, type Tokens, totalTokens } from '../../../shared/usage.ts';
import type { Output, RequestDraft, SessionOutput } from '../decoder.ts';
import { requestFrom } from './requests.ts';
import type { Counter, State } from './state.ts';

const INSEPARABLE =
  "The count includes requests of the session this was forked from that the fork has no record of, so the fork's own side requests cannot be told from them.";

interface Share {
  readonly model: string;
  tokens: Tokens;
  cacheWrite1h: number;
}

export function readCounter(value: JsonObject, ref: RecordRef, state: State): void {
  const startTime = asTime(value.startTime);
  if (startTime === null) return;
  const models = Object.entries(asObject(value.modelUsage)).map(([model, stated]) => {
    const usage = asObject(stated);
    const tokens = {
      input: asCount(usage.inputTokens) ?? 0,
      output: asCount(usage.outputTokens) ?? 0,
      cacheRead: asCount(usage.cacheReadInputTokens) ?? null,
      cacheWrite: asCount(usage.cacheCreationInputTokens) ?? null,
    };
    return [model, tokens, asCount(usage.cacheCreationEphemeral1hInputTokens) ?? 0] as const;
  });
  const costUsd = value.hasUnknownModelCost === true ? undefined : asNumber(value.totalCostUSD);
  // A resumed session carries its count on, so only the last statement of a count matters.
  const earlier = state.counters.findIndex((counter) => counter.startTime === startTime);
  if (earlier >= 0) state.counters.splice(earlier, 1);
  state.counters.push({ startTime, models, costUsd, ref, writtenAfter: state.latestTime });
  state.countersStale = true;
}

/** Summary requests have a log of their own, which outlasts a session that is killed before it writes its count. */
export function readModelCall(state: State, value: JsonObject, ref: RecordRef, out: Output): void {
  const { sent, came } = asObject(value.attachment);
  state.sideModel = asString(asObject(sent).model) ?? state.sideModel;
  const { usage, requestId } = asObject(came);
  const key = asString(requestId) || asString(value.uuid);
  if (!isObject(usage) || !key || !state.main?.opened) return;
  const request = requestFrom(usage, state.sideModel, asTime(value.timestamp));
  out.session(state.main.key).request(key, { ...request, scope: 'side' }, ref);
  noteRequest(state, request.at);
}

export function noteRequest(state: State, at: number | null): void {
  if (state.counters.some((counter) => covers(counter, at))) state.countersStale = true;
}

export function settleSideUsage(state: State, out: Output): void {
  const latest = state.counters.at(-1);
  if (!state.countersStale || !state.main?.opened || !latest) return;
  state.countersStale = false;
  const session = out.session(state.main.key);
  const own = new Map(session.requests());
  const all = new Map(own);
  for (const { key, opened } of Object.values(state.subagents)) {
    if (opened) for (const [id, request] of out.session(key).requests()) if (!all.has(id)) all.set(id, request);
  }
  const recorded = [...all.values()].filter(({ running }) => !running);
  // `--fork-session` carries the parent's count on; `/branch` starts a new one.
  const isCarried = ({ startTime }: Counter): boolean => startTime <= (state.fork?.copiedUntil ?? 0);
  const isInseparable = (counter: Counter): boolean => isCarried(counter) && state.fork?.lacksRequests === true;

  for (const counter of state.counters) {
    if (!isInseparable(counter)) stateRemainder(session, counter, recorded, own);
  }
  const isPartial = recorded.some(({ at }) => !covers(latest, at) && (at ?? 0) > (state.fork?.copiedUntil ?? 0));
  const partial = isPartial ? 'The count leaves out requests made before it began or after it was written.' : undefined;
  session.describe({
    statedTotal: {
      tokens: latest.models.reduce((sum, [, tokens]) => addTokens(sum, tokens), NO_TOKENS),
      costUsd: latest.costUsd,
      includesSubagents: true,
      until: latest.until ?? Number.MAX_SAFE_INTEGER,
      includesInherited: isCarried(latest),
      knownDifference: isInseparable(latest) ? INSEPARABLE : partial,
    },
  });
}

function covers({ startTime, until }: Counter, at: number | null): boolean {
  return at === null || (at >= startTime && at < (until ?? Number.POSITIVE_INFINITY));
}

function stateRemainder(
  session: SessionOutput,
  counter: Counter,
  recorded: readonly RequestDraft[],
  known: ReadonlyMap<string, RequestDraft>,
): void {
  for (const { model, tokens, cacheWrite1h } of remainder(counter, recorded)) {
    // A fork that carries the count on has the same key, and so counts only what it adds.
    const key = `side:${counter.startTime}:${model.toWellFormed()}`;
    if (totalTokens(tokens) === 0 && !known.has(key)) continue;
    const request: RequestDraft = {
      ...tokens,
      at: Math.max(counter.writtenAfter, counter.startTime),
      model: model.replace(/\[1m\]$/, ''),
      cacheWrite1h: Math.min(cacheWrite1h, tokens.cacheWrite ?? 0) || undefined,
      scope: 'side',
      running: true,
      sumsFrom: counter.startTime,
    };
    session.request(key, request, counter.ref);
  }
}

function remainder(counter: Counter, recorded: readonly RequestDraft[]): Share[] {
  const shares = counter.models
    .map(([model, tokens, cacheWrite1h]): Share => ({ model, tokens, cacheWrite1h }))
    .sort((a, b) => totalTokens(b.tokens) - totalTokens(a.tokens));
  for (const request of recorded) {
    if (!covers(counter, request.at)) continue;
    // The count names a model as it was asked for, and a response as it was served. Where no name fits, the
    // request must still come off, or it would be counted twice.
    const alike = shares.filter(({ model }) => plainName(model) === plainName(request.model ?? ''));
    let left: Tokens = request;
    for (const share of alike.length > 0 ? alike : shares) {
      [share.tokens, left] = [subtractTokens(share.tokens, left), subtractTokens(left, share.tokens)];
    }
    const first = alike[0] ?? shares[0];
    if (first) first.cacheWrite1h = Math.max(0, first.cacheWrite1h - (request.cacheWrite1h ?? 0));
  }
  return shares;
}

function plainName(model: string): string {
  return model.replace(/^.*(?=claude-)|[-@]\d{8}.*$|\[1m\]$/g, '');
}
