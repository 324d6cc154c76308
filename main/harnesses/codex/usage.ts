/** Token counts: each request once, however often and in whichever form it is written. */
import { asCount, asNumber, asObject, asString, isObject, type JsonObject } from '../../../shared/json.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import { type Tokens, totalTokens } from '../../../shared/usage.ts';
import { amendCompaction } from './compaction.ts';
import { digest, isCopied, type Line } from './line.ts';
import type { KnownRequest, UsageState } from './state.ts';

const DIFFERENCES = {
  restart: 'Codex started its running total again when the session was resumed.',
  fork: "Codex's running total starts from that of the session it was forked from.",
  rewind: "Codex's running total leaves out turns that a rewind undid, although they were paid for.",
  overflow: 'Codex replaced its running total when the context window overflowed.',
  uncounted:
    "Codex's running total misses a request, as it does after a remote compaction or when a turn is cut short.",
} as const;

export function readUsageRecord(line: Line, record: JsonObject): void {
  const { state } = line;
  const tokens = tokensOf(line, record.usage);
  if (!tokens) return;
  const isOwn = (record.thread_id ?? state.thread) === state.thread;
  if (!isOwn && !state.copying) return;
  const key = asString(record.response_id) || newRequestKey(line, tokens);
  if (key !== state.usage.latest?.key) {
    if (state.usage.uncounted) state.usage.knownDifference ??= DIFFERENCES.uncounted;
    state.usage.uncounted = true;
  }
  state.usage.turnHasRecords = true;
  addRequest(line, { key, tokens, at: line.at, model: asString(record.model) ?? state.model ?? null, copied: !isOwn });
}

export function readTokenCount(line: Line, event: JsonObject): void {
  const { usage } = line.state;
  // The first release to count tokens wrote one request's counts straight into the event.
  const flat = 'input_tokens' in event ? tokensOf(line, event) : undefined;
  if (flat) addCountedRequest(line, flat);
  const moved = isObject(event.info) && readTotals(line, event.info);
  if (isObject(event.rate_limits)) readRateLimits(usage, event.rate_limits, moved, line.at);
}

/** The running total now goes on from an earlier point of some history. */
export function noteCarriedTotal(usage: UsageState, reason: 'fork' | 'rewind'): void {
  usage.carriedOver = true;
  usage.knownDifference = DIFFERENCES[reason];
}

export function usageFacts(usage: UsageState): SessionFacts {
  return {
    contextWindow: usage.contextWindow,
    contextTokens: usage.estimate ?? usage.context,
    rateLimit: usage.limited ? { resetsAt: usage.limitResetsAt ?? null } : null,
    statedTotal: usage.total && {
      tokens: usage.total,
      includesInherited: usage.totalIncludesCopies || undefined,
      knownDifference: usage.knownDifference ?? (usage.uncounted ? DIFFERENCES.uncounted : undefined),
    },
  };
}

/** Whether the running total moved. */
function readTotals(line: Line, info: JsonObject): boolean {
  const { usage } = line.state;
  usage.contextWindow = asCount(info.model_context_window) ?? usage.contextWindow;
  const total = tokensOf(line, info.total_token_usage);
  if (!total) return false;
  const previous = usage.total;
  const moved = !previous || !sameTokens(previous, total);
  const last = tokensOf(line, info.last_token_usage);
  const { carriedOver } = usage;
  usage.total = total;
  usage.carriedOver = false;

  if (totalTokens(total) === 0) {
    if (previous && moved) usage.knownDifference = DIFFERENCES.overflow;
  } else if (last && totalTokens(last) === 0) {
    readEstimate(line, asCount(asObject(info.last_token_usage).total_tokens));
  } else if (last && usage.latest && sameTokens(usage.latest.tokens, last) && (!moved || usage.uncounted)) {
    usage.uncounted = false;
    stateRequest(line, usage.latest);
  } else if (last && moved && !usage.turnHasRecords && !carriedOver) {
    if (previous && sameTokens(last, total)) usage.knownDifference ??= DIFFERENCES.restart;
    addCountedRequest(line, last);
  }
  return moved;
}

/** The size of the context after a compaction. Some releases write it before the `compacted` line, and some after. */
function readEstimate(line: Line, estimate: number | undefined): void {
  const { usage, compaction } = line.state;
  if (!estimate || estimate === usage.context) return;
  if (compaction?.recorded) {
    amendCompaction(line, { tokensAfter: estimate });
    usage.context = estimate;
  } else usage.estimate = estimate;
}

function readRateLimits(usage: UsageState, limits: JsonObject, wasServed: boolean, at: number | null): void {
  const full = [limits.primary, limits.secondary]
    .map(asObject)
    .filter((window) => (asNumber(window.used_percent) ?? 0) >= 100);
  const resets = full.flatMap((window) => resetTime(window, at) ?? []);
  usage.limitResetsAt = resets.length > 0 ? Math.max(...resets) : undefined;
  if (limits.rate_limit_reached_type || (full.length > 0 && !wasServed)) usage.limited = true;
}

function resetTime(window: JsonObject, at: number | null): number | undefined {
  const epochSeconds = asCount(window.resets_at);
  if (epochSeconds !== undefined) return epochSeconds * 1000;
  const secondsLeft = asCount(window.resets_in_seconds);
  return at === null || secondsLeft === undefined ? undefined : at + secondsLeft * 1000;
}

function addCountedRequest(line: Line, tokens: Tokens): void {
  const model = line.state.model ?? null;
  addRequest(line, { key: newRequestKey(line, tokens), tokens, at: line.at, model, copied: isCopied(line) });
}

function addRequest(line: Line, request: KnownRequest): void {
  const { usage, compaction } = line.state;
  usage.latest = compaction && !compaction.recorded ? { ...request, scope: 'side' } : request;
  usage.context = totalTokens(request.tokens);
  usage.estimate = undefined;
  stateRequest(line, usage.latest);
}

function stateRequest({ session, ref }: Line, { key, tokens, at, model, copied, scope }: KnownRequest): void {
  const { input, output, cacheRead, cacheWrite } = tokens;
  session.request(key, { input, output, cacheRead, cacheWrite, at, model, copied, scope }, ref);
}

/** Made from the history so far, so that a fork's copy of a request has the key of the parent's. */
function newRequestKey({ state }: Line, tokens: Tokens): string {
  return digest([state.chain, state.usage.latest?.key, tokens.input, tokens.cacheRead, tokens.output].join());
}

/** Codex counts cached tokens within the input. */
function tokensOf({ out, ref }: Line, value: unknown): Tokens | undefined {
  if (!isObject(value)) return undefined;
  const input = asCount(value.input_tokens);
  const output = asCount(value.output_tokens);
  const cacheRead = asCount(value.cached_input_tokens) ?? null;
  const cacheWrite = asCount(value.cache_write_input_tokens) ?? null;
  const lostCache =
    (cacheRead === null && value.cached_input_tokens) || (cacheWrite === null && value.cache_write_input_tokens);
  if (input === undefined || output === undefined || lostCache) {
    out.problem('A token count is missing or is not a whole number, so these counts are left out.', ref);
    return undefined;
  }
  return { input: Math.max(0, input - (cacheRead ?? 0) - (cacheWrite ?? 0)), output, cacheRead, cacheWrite };
}

/** A newer release that resumes a thread writes a zero where the older one had no field. */
function sameTokens(a: Tokens, b: Tokens): boolean {
  return a.input === b.input && a.output === b.output && totalTokens(a) === totalTokens(b);
}
