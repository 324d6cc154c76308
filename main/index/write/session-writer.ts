import { batonOriginOf } from '../../../shared/baton-mark.ts';
import type { EventBody, ImageRef } from '../../../shared/events.ts';
import { defined } from '../../../shared/json.ts';
import type { RecordRef, RecordRole } from '../../../shared/records.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import type { Pricer } from '../../analysis/prices.ts';
import type { EventDraft, ImageDraft, RequestDraft, SessionOutput, ToolResult } from '../../harnesses/decoder.ts';
import { familyOf, type Harness } from '../../harnesses/harness.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import type { StoredEvent } from '../block-format.ts';
import { fingerprintOf } from '../images.ts';
import { renewPages } from '../pages.ts';
import type { Archived } from '../presence.ts';
import { sessionIdOf } from '../session-id.ts';
import type { ByteTally } from './byte-tally.ts';
import { EventBuffer } from './event-buffer.ts';
import { RequestBuffer } from './request-buffer.ts';
import type { Router } from './routing.ts';

export interface WriteScope {
  readonly db: Database;
  readonly harness: Harness;
  readonly pricer: Pricer;
  readonly tally: ByteTally;
  readonly projectOf: (cwd: string) => string;
  readonly route: Router;
  readonly archived?: Archived;
}

interface SavedSession {
  readonly n: number;
  readonly events: number;
  readonly facts: string;
}

function samePlace(a: RecordRef, b: RecordRef): boolean {
  return a.offset === b.offset && a.row === b.row && a.pointer === b.pointer && a.part === b.part;
}

function imageRef(image: ImageDraft, ref: RecordRef): ImageRef {
  if ('part' in image) return { mediaType: image.mediaType, record: { part: image.part, bytes: 0 } };
  return { mediaType: image.mediaType, record: image.in ?? ref, fingerprint: fingerprintOf(image.data) };
}

/** Most drafts are bodies already, and a copy that leaves fields out is slow to make. */
function bodyOf(draft: EventDraft): EventBody {
  if (!('images' in draft || 'copied' in draft || 'abandoned' in draft)) return draft;
  const { images: _images, copied: _copied, abandoned: _abandoned, ...body } = draft;
  return body;
}

/** Takes what a decoder says of one session, and writes it to the index batch by batch. */
export class SessionWriter implements SessionOutput {
  private readonly scope: WriteScope;
  private readonly key: string;
  private readonly facts: SessionFacts;
  private readonly overruled: SessionFacts;
  private savedFacts: string | undefined;
  private events: EventBuffer;
  private requestBuffer: RequestBuffer;

  /** `source` is the row to go on from; undefined when the source is decoded afresh. */
  constructor(scope: WriteScope, key: string, source: number | undefined, overruled: SessionFacts = {}) {
    const query = sql<SavedSession>(scope.db, 'SELECT n, events, facts FROM sessions WHERE source = ? AND key = ?');
    const saved = source === undefined ? undefined : query.get(source, key);
    this.scope = scope;
    this.key = key;
    this.savedFacts = saved?.facts;
    this.overruled = overruled;
    this.facts = saved ? JSON.parse(saved.facts) : { ...overruled };
    this.events = new EventBuffer(scope.db, saved?.n, saved?.events ?? 0);
    this.requestBuffer = new RequestBuffer(scope.db, saved?.n);
  }

  describe(facts: SessionFacts): void {
    Object.assign(this.facts, defined(facts), this.overruled);
    if (facts.parent && this.overruled.parent) Object.assign(this.facts, { formerParent: facts.parent });
  }

  add(key: string, draft: EventDraft, ref: RecordRef): void {
    const seq = this.events.seqOf(key);
    const event = seq === undefined ? this.events.append(key, draft) : this.events.change(seq);
    this.setBody(event, draft, ref);
    this.tie(event, ref, seq === undefined ? 'original' : 'copy');
  }

  revise(key: string, draft: EventDraft, ref?: RecordRef): void {
    const seq = this.events.seqOf(key);
    if (seq === undefined) return;
    const event = this.events.change(seq);
    this.setBody(event, draft, ref ?? event.records[0]);
    if (ref) this.tie(event, ref, 'detail');
  }

  result(key: string, { text, images, ...call }: ToolResult, ref: RecordRef): boolean {
    const known = this.get(key);
    if (known?.kind !== 'tool') return false;
    const answered = { ...known, text: text ?? known.text, tool: { ...known.tool, ...defined(call) } };
    this.revise(key, images ? { ...answered, images } : answered, ref);
    return true;
  }

  copy(key: string, ref: RecordRef): boolean {
    const seq = this.events.seqOf(key);
    if (seq !== undefined) this.tie(this.events.change(seq), ref, 'copy');
    return seq !== undefined;
  }

  get(key: string): EventBody | undefined {
    const seq = this.events.seqOf(key);
    if (seq === undefined) return undefined;
    return this.events.at(seq).abandoned ? { ...this.events.body(seq), abandoned: true } : this.events.body(seq);
  }

  setAbandoned(abandoned: boolean, fromKey: string, toKey?: string): void {
    const from = this.events.seqOf(fromKey);
    const to = toKey === undefined ? this.events.count - 1 : this.events.seqOf(toKey);
    if (from === undefined || to === undefined) return;
    for (let seq = from; seq <= to; seq++) this.events.change(seq).abandoned = abandoned || undefined;
  }

  request(key: string, request: RequestDraft, record: RecordRef): void {
    const seq = Math.max(0, this.events.count - 1);
    this.requestBuffer.state(key, request, { seq, branch: this.facts.branch ?? null, record });
  }

  requests(): ReadonlyMap<string, RequestDraft> {
    return this.requestBuffer.all();
  }

  /** Does the slow work of a batch now, and returns its writes. */
  prepare(): (source: number, revision: number) => void {
    const facts = JSON.stringify(this.facts);
    const changed = [...this.events.prepare(), ...this.requestBuffer.changedSeqs];
    if (facts === this.savedFacts && changed.length === 0) return () => {};
    const { pricer, projectOf } = this.scope;
    const folder = this.facts.projectPath ?? this.facts.cwd;
    const project = folder ? projectOf(folder) : null;
    const writeRequests = this.requestBuffer.prepare(pricer);
    return (source, revision) => {
      const session = this.writeRow({ source, revision, project, facts });
      this.events.write(session, revision);
      writeRequests(session);
      renewPages(this.scope.db, session, changed);
      this.savedFacts = facts;
      this.events = this.events.next(session);
      this.requestBuffer = this.requestBuffer.next(session);
    };
  }

  private writeRow(columns: { source: number; revision: number; project: string | null; facts: string }): number {
    const { facts, key, scope } = this;
    const family = familyOf(scope.harness);
    const row = sql<{ n: number }>(
      scope.db,
      `INSERT INTO sessions (id, source, key, harness, native_id, cwd, project, branch, named_parent, former_parent, lineage,
         events, revision, facts)
       VALUES (:id, :source, :key, :harness, :nativeId, :cwd, :project, :branch, :parent, :formerParent, :lineage,
         :events, :revision, :facts)
       ON CONFLICT (source, key) DO UPDATE SET
         (harness, native_id, cwd, project, branch, named_parent, former_parent, lineage, events, revision, facts) =
         (:harness, :nativeId, :cwd, :project, :branch, :parent, :formerParent, :lineage, :events, :revision, :facts)
       RETURNING n`,
    ).get({
      ...columns,
      id: sessionIdOf(family, key),
      key,
      harness: facts.harness ?? scope.harness.id,
      nativeId: facts.nativeId,
      cwd: facts.cwd || null,
      branch: facts.branch || null,
      parent: facts.parent && sessionIdOf(family, facts.parent.key),
      formerParent: facts.formerParent && sessionIdOf(family, facts.formerParent.key),
      lineage: facts.lineage && `${family} ${facts.lineage}`,
      events: this.events.count,
    });
    if (!row) throw new Error('The index did not take a session');
    return row.n;
  }

  private setBody(event: StoredEvent, draft: EventDraft, ref: RecordRef | undefined): void {
    const { images, copied, abandoned } = draft;
    const body = bodyOf(draft);
    event.body = body;
    event.shortened = undefined;
    if (copied !== undefined) event.copied = copied || undefined;
    if (abandoned !== undefined) event.abandoned = abandoned || undefined;
    if (images?.length && ref) event.images = images.map((image) => imageRef(image, ref));
    const batonFrom = batonOriginOf(body);
    if (batonFrom && batonFrom !== sessionIdOf(familyOf(this.scope.harness), this.key)) this.describe({ batonFrom });
  }

  private tie(event: StoredEvent, ref: RecordRef, role: RecordRole): void {
    if (event.records.some((known) => samePlace(known, ref))) return;
    // Spelled out, which is several times as quick as a spread of so many shapes.
    const { part, line, offset, row, pointer, bytes } = ref;
    event.records.push({ part, line, offset, row, pointer, bytes, role });
    this.scope.tally.claim(ref, role === 'copy' ? 'copies' : 'conversation');
  }
}
