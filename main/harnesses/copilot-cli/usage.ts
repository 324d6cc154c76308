/**
 * Requests are stated by the log, by the shared database, by both, or only as a total at shutdown. Each counts once:
 * a row that repeats a logged request is tied to it, and a total serves only for a process that has neither.
 */

import { asCount, asObject, asString, asTime } from '../../../shared/json.ts';
import { addTokens, NO_TOKENS, type Tokens, totalTokens } from '../../../shared/usage.ts';
import { reportUnreadableCounts } from '../common/token-counts.ts';
import type { RequestDraft } from '../decoder.ts';
import type { LogEvent, StoredRow } from './records.ts';
import type { Scene } from './scene.ts';
import type { Threads } from './threads.ts';
import { tokensOf } from './tokens.ts';
import { type Process, Totals } from './totals.ts';

interface UsageRow extends StoredRow {
  readonly request: RequestDraft;
  readonly agentId: string | undefined;
}

const SQLITE_TIME = /^(\d{4}-\d\d-\d\d) ([\d:.]+)$/;

function loggedUsage({ type, data }: LogEvent): unknown {
  if (type === 'session.usage_record') return data.usage;
  return type === 'session.compaction_complete' ? data.compactionTokensUsed : undefined;
}

function signature(agentId: string | undefined, tokens: Tokens): string {
  return `${agentId} ${totalTokens(tokens)} ${tokens.output}`;
}

function usageRow({ row, ref }: StoredRow): UsageRow[] {
  const tokens = tokensOf({
    inputTokens: row.input_tokens,
    outputTokens: row.output_tokens,
    cacheReadTokens: row.cache_read_tokens,
    cacheWriteTokens: row.cache_write_tokens,
  });
  if (!tokens) return [];
  const at = asTime(asString(row.created_at)?.replace(SQLITE_TIME, '$1T$2Z'));
  const scope = row.initiator === 'compaction' ? 'side' : undefined;
  return [
    {
      row,
      ref,
      agentId: asString(row.agent_id),
      request: { ...tokens, at, scope, model: asString(row.model) ?? null },
    },
  ];
}

export class Ledger {
  private readonly threads: Threads;
  private readonly twins = new Map<LogEvent, UsageRow>();
  /** The rows that the log has no record of, the latest first. */
  private readonly unlogged: UsageRow[];
  /** Totals leave out rewound turns and summaries. */
  private readonly exceedsTotals: boolean;
  private readonly totals = new Totals();
  private process: Process = { replies: [], known: new Map() };

  constructor(threads: Threads, events: readonly LogEvent[], rows: readonly StoredRow[]) {
    this.threads = threads;
    const logged = new Map<string, LogEvent[]>();
    for (const event of events) {
      const tokens = threads.isCopied(event) ? undefined : tokensOf(loggedUsage(event));
      const key = tokens && signature(event.agentId, tokens);
      if (key) logged.set(key, [...(logged.get(key) ?? []), event]);
    }
    this.unlogged = rows
      .flatMap(usageRow)
      .reverse()
      .filter((row) => {
        const twin = logged.get(signature(row.agentId, row.request))?.pop();
        if (twin) this.twins.set(twin, row);
        return !twin;
      });
    const isRewound = events.some(({ data }) => data.infoType === 'rewind');
    this.exceedsTotals = isRewound || events.some(({ data }) => data.compactionTokensUsed);
  }

  /** Call it before the event is added, so that each request stands at its place in the timeline. */
  take(scene: Scene, event: LogEvent): void {
    if (!scene.copied) this.takeRowsUpTo(scene.at ?? 0);
    if (scene.type === 'assistant.message')
      this.process.replies.push({ ...scene, model: asString(scene.data.model) ?? scene.thread.model ?? null });
    else if (scene.type === 'session.resume') this.endProcess();
    else if (scene.type === 'session.shutdown') this.endProcess(scene);
    else this.takeLogged(scene, this.twins.get(event));
  }

  finish(): void {
    this.takeRowsUpTo(Number.POSITIVE_INFINITY);
    this.endProcess();
    this.threads.main.session.describe({ statedTotal: this.totals.stated(this.exceedsTotals) });
  }

  private takeLogged(scene: Scene, twin: UsageRow | undefined): void {
    const usage = asObject(loggedUsage(scene));
    const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = usage;
    reportUnreadableCounts([inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens], scene.out, scene.ref);
    const tokens = tokensOf(usage);
    if (!tokens) return;
    const { thread, key, at, copied } = scene;
    // A rewind leaves only the row, and deleting the database only the log. An earlier version must know both.
    const alias = twin && this.keyOf(twin);
    const scope = scene.type === 'session.usage_record' ? undefined : 'side';
    const model = asString(usage.model) ?? thread.model ?? null;
    const request = { ...tokens, at, copied, scope, alias, model } as const;
    thread.session.request(key, request, scene.ref);
    if (twin) thread.session.request(key, request, twin.ref);
    if (!scope) thread.session.describe({ contextWindow: asCount(usage.maxPromptTokens) });
    this.note(request);
  }

  private takeRowsUpTo(time: number): void {
    for (let row = this.unlogged.at(-1); row && (row.request.at ?? 0) <= time; row = this.unlogged.at(-1)) {
      this.unlogged.pop();
      this.threads.named(row.agentId).session.request(this.keyOf(row), row.request, row.ref);
      this.note(row.request);
    }
  }

  /** With its time, since a database that is made anew gives out the same ids again. */
  private keyOf(row: UsageRow): string {
    return `${this.threads.main.key}/${row.ref.row}/${row.request.at}`;
  }

  private note(request: RequestDraft): void {
    const model = request.model ?? '';
    if (request.scope !== 'side')
      this.process.known.set(model, addTokens(this.process.known.get(model) ?? NO_TOKENS, request));
  }

  private endProcess(shutdown?: Scene): void {
    if (shutdown) this.totals.shutDown(this.process, shutdown);
    else this.totals.leaveOpen(this.process);
    this.process = { replies: [], known: new Map() };
  }
}
