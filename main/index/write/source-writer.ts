import { dirname } from 'node:path';
import type { RecordRef } from '../../../shared/records.ts';
import type { Output, SessionOutput } from '../../harnesses/decoder.ts';
import { familyOf } from '../../harnesses/harness.ts';
import { isFilePart, lastModified, type Source } from '../../stores/source.ts';
import { sql } from '../../stores/sqlite.ts';
import { type IndexWrite, writeIndex } from '../database.ts';
import { deleteSessions, linkSource } from '../link/link.ts';
import { PRESENCE } from '../presence.ts';
import { type Checkpoint, findSource, jobStamp, type SourceRow } from '../source-rows.ts';
import { SessionWriter, type WriteScope } from './session-writer.ts';
import { SourceNotes } from './source-notes.ts';

export type Written = Pick<SourceRow, 'n' | 'revision'>;

const NOWHERE: SessionOutput = {
  describe: () => {},
  add: () => {},
  revise: () => {},
  result: () => true,
  copy: () => true,
  get: () => undefined,
  setAbandoned: () => {},
  request: () => {},
  requests: () => new Map(),
};

/** Takes what a decoder says of one source. Each commit saves events and checkpoint together, so a kill loses nothing. */
export class SourceWriter implements Output {
  readonly notes: SourceNotes;
  readonly partsToReadAgain = new Set<string>();
  private readonly scope: WriteScope;
  private readonly source: Source;
  private readonly outputs = new Map<string, SessionOutput>();
  private readonly sessions: SessionWriter[] = [];
  private holdsForgotten = false;
  private readonly titleHints = new Map<string, string>();
  private row: Written | undefined;
  private afresh: boolean;
  private expectsNoEvents: boolean;
  private commits = 0;

  /** Without `resumeFrom`, the first commit replaces all that the index has of the source. */
  constructor(scope: WriteScope, source: Source, row: SourceRow | undefined, resumeFrom: Checkpoint | undefined) {
    this.scope = scope;
    this.source = source;
    this.row = row;
    this.afresh = !resumeFrom;
    this.expectsNoEvents = resumeFrom?.expectsNoEvents ?? false;
    this.notes = new SourceNotes(source, resumeFrom?.parts ?? []);
  }

  session(key: string): SessionOutput {
    let output = this.outputs.get(key);
    if (!output) {
      output = this.open(key);
      this.outputs.set(key, output);
    }
    return output;
  }

  instructions(ref: RecordRef): void {
    this.scope.tally.claim(ref, 'instructions');
  }

  repetition(ref: RecordRef): void {
    this.scope.tally.claim(ref, 'copies');
  }

  unknown(type: string, ref: RecordRef): void {
    this.notes.unknown(type, ref.part);
  }

  problem(message: string, ref: RecordRef): void {
    this.notes.problem(message, ref);
  }

  expectNoEvents(): void {
    this.expectsNoEvents = true;
  }

  readAgain(part: string): void {
    this.partsToReadAgain.add(part);
  }

  titleByEvent(eventKey: string, title: string): void {
    this.titleHints.set(eventKey, title);
  }

  /** Another process wrote to the source first. Its checkpoint is as good as ours: start again from there. */
  get isOvertaken(): boolean {
    const current = findSource(this.scope.db, familyOf(this.scope.harness), this.source.key);
    return current?.revision !== this.row?.revision;
  }

  /** Does the slow work of a commit now. The write gives the source's row, or does nothing if it has been overtaken. */
  prepare(decoded: Pick<Checkpoint, 'reader' | 'state'>, complete: boolean): IndexWrite<Written | undefined> {
    const { db, tally, pricer } = this.scope;
    tally.drainInto((part) => this.notes.of(part).bytes);
    const sessionWrites = this.sessions.map((session) => session.prepare());
    // A decoder's state can quote a forgotten session, so such a source is always decoded afresh.
    const resumable = this.holdsForgotten ? { reader: '' } : decoded;
    const checkpoint: Checkpoint = {
      ...resumable,
      parts: [...this.notes.parts],
      expectsNoEvents: this.expectsNoEvents,
    };
    const details = [JSON.stringify(this.source), JSON.stringify(checkpoint)];
    // Linking reads a whole session, so a long source is linked at ever wider intervals and at its end.
    const links = complete || Number.isInteger(Math.log2(++this.commits));

    return (revision) => {
      if (this.isOvertaken) return undefined;
      const n = this.writeRow(revision, complete);
      const removed = this.afresh ? deleteSessions(db, n) : [];
      for (const write of sessionWrites) write(n, revision);
      sql(db, 'REPLACE INTO source_details VALUES (?, ?, ?)').run(n, ...details);
      this.writeFiles(n);
      this.writeTitleHints(n);
      if (links) linkSource({ db, pricer, revision }, n, removed);
      this.writeReport(n, complete);
      return { n, revision };
    };
  }

  /** Of a source that goes on. */
  commit(decoded: Pick<Checkpoint, 'reader' | 'state'>): void {
    const row = writeIndex(this.scope.db, this.prepare(decoded, false));
    if (!row) throw new Error('Another process wrote to it first');
    // Only now: after a commit that failed, a row that the index lacks would pass for a rival's work.
    this.row = row;
    this.afresh = false;
  }

  private open(key: string): SessionOutput {
    const route = this.scope.route(key);
    if (route === 'forgotten') this.holdsForgotten = true;
    if (typeof route === 'string') return NOWHERE;
    const writer = new SessionWriter(this.scope, route.key, this.afresh ? undefined : this.row?.n, route.facts);
    this.sessions.push(writer);
    return writer;
  }

  private get path(): string {
    return this.source.parts[0]?.path ?? this.source.key;
  }

  private writeRow(revision: number, complete: boolean): number {
    const { source, scope } = this;
    const row = sql<{ n: number }>(
      scope.db,
      `INSERT INTO sources (family, key, harness, path, folder, rank, modified_at, stamp, revision, gone, archived,
         holds_forgotten, problem_count, report)
       VALUES (:family, :key, :harness, :path, :folder, :rank, :modifiedAt, :stamp, :revision, :gone, :archived,
         :holdsForgotten, 0, '')
       ON CONFLICT (family, key) DO UPDATE SET (harness, path, folder, rank, modified_at, stamp, revision, gone, archived, holds_forgotten) =
         (:harness, :path, :folder, :rank, :modifiedAt, :stamp, :revision, :gone, :archived, :holdsForgotten)
       RETURNING n`,
    ).get({
      family: familyOf(scope.harness),
      key: source.key,
      harness: scope.harness.id,
      path: this.path,
      folder: dirname(this.path),
      rank: source.rank ?? 0,
      modifiedAt: lastModified(source),
      stamp: complete ? jobStamp(scope.harness, source) : null,
      revision,
      gone: scope.archived?.presence ?? PRESENCE.live,
      archived: scope.archived?.version,
      holdsForgotten: Number(this.holdsForgotten),
    });
    if (!row) throw new Error('The index did not take a source');
    return row.n;
  }

  private writeFiles(n: number): void {
    const { db } = this.scope;
    if (this.afresh) sql(db, 'DELETE FROM source_files WHERE source = ?').run(n);
    for (const { path } of this.source.parts.filter(isFilePart)) {
      sql(db, 'INSERT OR IGNORE INTO source_files VALUES (?, ?)').run(n, path);
    }
  }

  private writeTitleHints(n: number): void {
    const { db } = this.scope;
    if (this.afresh) sql(db, 'DELETE FROM title_hints WHERE source = ?').run(n);
    for (const hint of this.holdsForgotten ? [] : this.titleHints) {
      sql(db, 'REPLACE INTO title_hints VALUES (?, ?, ?, ?)').run(n, dirname(this.path), ...hint);
    }
    this.titleHints.clear();
  }

  private writeReport(n: number, complete: boolean): void {
    const { db } = this.scope;
    const hasEvents = sql(db, 'SELECT 1 FROM sessions WHERE source = ? AND events > 0').get(n) !== undefined;
    const { problemCount, ...report } = this.notes.report(
      complete && !hasEvents && !this.expectsNoEvents && !this.holdsForgotten,
    );
    sql(db, 'UPDATE sources SET problem_count = ?, report = ? WHERE n = ?').run(
      problemCount,
      JSON.stringify(report),
      n,
    );
  }
}
