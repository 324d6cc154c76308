import type { EventBody } from '../../shared/events.ts';
import { defined } from '../../shared/json.ts';
import type { RecordRef } from '../../shared/records.ts';
import type { SessionFacts } from '../../shared/sessions.ts';
import {
  type EventDraft,
  type Output,
  type RequestDraft,
  type SessionOutput,
  storable,
  type ToolResult,
} from '../harnesses/decoder.ts';

/** Takes what a decoder says of one session without the index, which a hook must not wait for. */
export class MemorySession implements SessionOutput {
  readonly facts: SessionFacts = {};
  readonly events = new Map<string, { body: EventDraft; readonly offset: number }>();
  /** The main conversation's latest, with how many events came before it. */
  latestRequest: { readonly draft: RequestDraft; readonly offset: number; readonly position: number } | undefined;
  private readonly drafts = new Map<string, RequestDraft>();

  describe(facts: SessionFacts): void {
    Object.assign(this.facts, defined(facts));
  }

  add(key: string, body: EventDraft, ref: RecordRef): void {
    if (this.events.has(key)) this.revise(key, body);
    else this.events.set(key, { body, offset: ref.offset ?? 0 });
  }

  revise(key: string, body: EventDraft): void {
    const event = this.events.get(key);
    if (event) event.body = { abandoned: event.body.abandoned, ...body };
  }

  result(key: string, { text, images: _images, ...call }: ToolResult): boolean {
    const known = this.get(key);
    if (known?.kind !== 'tool') return false;
    this.revise(key, { ...known, text: text ?? known.text, tool: { ...known.tool, ...defined(call) } });
    return true;
  }

  copy(key: string): boolean {
    return this.events.has(key);
  }

  get(key: string): EventBody | undefined {
    return this.events.get(key)?.body;
  }

  setAbandoned(abandoned: boolean, fromKey: string, toKey?: string): void {
    const keys = [...this.events.keys()];
    const [from, to] = [keys.indexOf(fromKey), toKey === undefined ? keys.length - 1 : keys.indexOf(toKey)];
    if (from < 0) return;
    for (const event of [...this.events.values()].slice(from, to + 1)) event.body = { ...event.body, abandoned };
  }

  request(stated: string, draft: RequestDraft, ref: RecordRef): void {
    const key = storable(stated);
    const isNew = !this.drafts.has(key);
    const isLatest = this.drafts.get(key) === this.latestRequest?.draft;
    this.drafts.set(key, draft);
    // A failed request states no tokens, and says nothing of the context.
    if (draft.scope || draft.input + (draft.cacheRead ?? 0) + (draft.cacheWrite ?? 0) === 0) return;
    if (isNew || isLatest) this.latestRequest = { draft, offset: ref.offset ?? 0, position: this.events.size };
  }

  requests(): ReadonlyMap<string, RequestDraft> {
    return this.drafts;
  }
}

export function memoryOutput(sessions: Map<string, MemorySession>): Output {
  const ignore = (): void => {};
  return {
    session(key) {
      const session = sessions.get(key) ?? new MemorySession();
      sessions.set(key, session);
      return session;
    },
    instructions: ignore,
    repetition: ignore,
    unknown: ignore,
    problem: ignore,
    expectNoEvents: ignore,
    readAgain: ignore,
    titleByEvent: ignore,
  };
}
