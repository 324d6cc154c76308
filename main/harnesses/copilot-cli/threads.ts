/** One log holds a session and its subagents, and in a fork it begins with a copy of the parent's. */
import { asObject, asString } from '../../../shared/json.ts';
import type { Output, SessionOutput } from '../decoder.ts';
import type { LogEvent } from './records.ts';
import type { TodoTable } from './todo-statements.ts';

export interface Thread {
  readonly key: string;
  readonly session: SessionOutput;
  /** Absent for the session itself. */
  readonly agentId?: string;
  readonly promptKeys: string[];
  /** The events since a compaction began, while it runs. */
  sinceCompactionStart?: string[];
  model?: string;
  reasoning?: { readonly key: string; readonly text: string };
  instructions?: string;
  lastReplyKey?: string;
}

const FORKED_FROM = /^Forked from .*?\(([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\)/is;

export class Threads {
  readonly main: Thread;
  /** The thread of each call, and when the call began to run. */
  readonly calls = new Map<string, { thread: Thread; key: string; startedAt?: number | null }>();
  todos: TodoTable = [];
  lastTodoCall: { thread: Thread; key: string } | undefined;
  private readonly out: Output;
  private readonly agents = new Map<string, Thread>();
  /** Each fork's notice ends the history that it copied. */
  private readonly forks: { readonly line: number; readonly origin: string }[];

  constructor(out: Output, sessionId: string, events: readonly LogEvent[]) {
    this.out = out;
    this.main = { key: sessionId, session: out.session(sessionId), promptKeys: [] };
    this.forks = events.flatMap(({ type, data, ref }) => {
      const origin =
        type === 'session.info' && data.infoType === 'fork' && FORKED_FROM.exec(asString(data.message) ?? '')?.[1];
      return origin ? [{ line: ref.line ?? 0, origin }] : [];
    });
    const parent = this.forks.at(-1)?.origin ?? this.otherOwnerIn(events);
    if (parent) this.main.session.describe({ parent: { key: parent, relation: 'fork' }, sharesKeys: true });
  }

  /** The session in which the event happened. */
  originOf({ ref }: LogEvent): string {
    return this.forks.find(({ line }) => (ref.line ?? 0) < line)?.origin ?? this.main.key;
  }

  isCopied(event: LogEvent): boolean {
    return this.originOf(event) !== this.main.key;
  }

  /** Old releases name a subagent only by the call that started it. */
  of(event: LogEvent): Thread {
    const startedBy = event.type.startsWith('subagent.') ? event.data.toolCallId : event.data.parentToolCallId;
    return this.named(event.agentId ?? asString(startedBy), event);
  }

  named(agentId: string | undefined, event?: LogEvent): Thread {
    if (!agentId) return this.main;
    const known = this.agents.get(agentId);
    if (known) return known;
    // A fork's copy of a subagent gets the original's key, and so is listed once.
    const owner = event ? this.originOf(event) : this.main.key;
    const key = `${owner}/${agentId}`;
    const thread = { key, session: this.out.session(key), agentId, promptKeys: [], model: this.main.model };
    thread.session.describe({ nativeId: agentId, parent: { key: owner, relation: 'subagent' }, resumeHandle: owner });
    this.agents.set(agentId, thread);
    return thread;
  }

  alias(callId: string, thread: Thread): void {
    this.agents.set(callId, thread);
  }

  get all(): ReadonlySet<Thread> {
    return new Set([this.main, ...this.agents.values()]);
  }

  /** A rewind can cut the fork's notice off, but usage records still name their session. */
  private otherOwnerIn(events: readonly LogEvent[]): string | undefined {
    return events
      .map(({ data }) => asString(asObject(asObject(data.usage).accounting).sourceSessionId))
      .findLast((owner, index) => owner !== undefined && owner !== this.main.key && !events[index]?.agentId);
  }
}
