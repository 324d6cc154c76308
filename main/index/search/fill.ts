import { isDeepStrictEqual } from 'node:util';
import type { Progress } from '../../../shared/status.ts';
import { PAGE_EVENTS, pageOf } from '../../../shared/timeline.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { readIndex, writeIndex } from '../database.ts';
import { bodyReader } from './bodies.ts';
import { classOf, columnsOf } from './event-texts.ts';
import { lostTextFinder } from './lost-text.ts';
import { CLASSES } from './schema.ts';
import { type NewSegment, SegmentBuilder } from './segments/builder.ts';
import { dueSegments, EVENT_CHARACTERS, merged } from './segments/merge.ts';
import { addSegment, listSegments } from './segments/segment-rows.ts';

/** A session counts as this many characters, for its rows. */
const SESSION_CHARACTERS = 5000;
const PENDING = 'FROM sessions WHERE listed AND searched_revision < revision';
const PENDING_IN_SHARE = `${PENDING} AND n % :shares = :share`;

/** What one step takes on. Each slice becomes a segment. */
export interface Slicing {
  readonly characters: number;
  /** Threads that work side by side each take a share of the sessions, counted from 0. */
  readonly share: number;
  readonly shares: number;
}

export interface FillProgress extends Progress {
  /** Nothing is left of this share. */
  readonly isOver: boolean;
}

/** A pass goes once through a session's events that changed after `searched`. It can span many slices. */
interface Pass {
  readonly n: number;
  readonly searched: number;
  /** The session's revision when the pass began. What changes after that is left to the next. */
  readonly goal: number;
  readonly fromSeq: number;
}

interface Stretch {
  readonly pass: Pass;
  /** Absent when the pass is complete. */
  readonly nextSeq?: number;
}

interface Slice {
  readonly stretches: readonly Stretch[];
  readonly segment: NewSegment;
}

export function searchProgress(db: Database): Progress {
  const count = (from: string): number =>
    sql<{ count: number }>(db, `SELECT count(*) AS count ${from}`).get()?.count ?? 0;
  const total = count('FROM sessions WHERE listed');
  return { done: total - count(PENDING), total };
}

/** Makes a slice of what has changed searchable, newest session first, and does a merge if one is due. */
export function fillSearch(db: Database, slicing: Slicing): FillProgress {
  const slice = readIndex(db, () => readSlice(db, slicing));
  if (slice) {
    writeIndex(db, () => {
      // Words cannot be taken out of a segment, and those of a session that was just forgotten must not be written.
      const current = slice.stretches.every(({ pass }) => isOpen(db, pass)) ? slice : readSlice(db, slicing);
      for (const stretch of current?.stretches ?? []) advance(db, stretch);
      if (current) addSegment(db, current.segment);
    });
  }
  if (slicing.share === 0) mergeIfDue(db);
  return readIndex(db, () => ({
    ...searchProgress(db),
    isOver: !sql(db, `SELECT 1 ${PENDING_IN_SHARE}`).get(slicing),
  }));
}

/** If one of the segments changes meanwhile, the merge is left to a later step. */
function mergeIfDue(db: Database): void {
  const merge = readIndex(db, () => {
    const due = dueSegments(listSegments(db));
    return due.length > 0 ? { due, segment: merged(db, due) } : undefined;
  });
  if (!merge) return;
  writeIndex(db, () => {
    const segments = listSegments(db);
    if (merge.due.every((due) => segments.some((each) => isDeepStrictEqual(each, due)))) addSegment(db, merge.segment);
  });
}

function readSlice(db: Database, slicing: Slicing): Slice | undefined {
  const { characters } = slicing;
  const passes = sql<Pass>(
    db,
    `SELECT n, searched_revision AS searched, iif(search_seq > 0, search_goal, revision) AS goal, search_seq AS fromSeq
     ${PENDING_IN_SHARE} ORDER BY updated_at DESC LIMIT :most`,
  ).all({ ...slicing, most: BigInt(Math.ceil(characters / SESSION_CHARACTERS)) });
  if (passes.length === 0) return undefined;
  const builder = new SegmentBuilder();
  const room = { characters };
  const stretches: Stretch[] = [];
  for (const pass of passes) {
    stretches.push(readStretch(db, pass, builder, room));
    room.characters -= SESSION_CHARACTERS;
    if (room.characters <= 0) break;
  }
  return { stretches, segment: builder.finish() };
}

function readStretch(db: Database, pass: Pass, builder: SegmentBuilder, room: { characters: number }): Stretch {
  const bodyAt = bodyReader(db, pass.n, 'most');
  const hasLostText = lostTextFinder(db, pass.n);
  for (const [seq, inherited] of changedEvents(db, pass)) {
    if (room.characters <= 0) return { pass, nextSeq: seq };
    room.characters -= EVENT_CHARACTERS;
    // Inherited history is found in the session that it came from.
    if (inherited && !hasLostText(seq)) {
      builder.add(pass.n, seq, CLASSES.absent);
      continue;
    }
    const { body, isLarge } = bodyAt(seq);
    const columns = columnsOf(body, isLarge);
    builder.add(pass.n, seq, classOf(body.kind), columns);
    for (const { length } of columns) room.characters -= length;
  }
  return { pass };
}

function* changedEvents(db: Database, { n, searched, fromSeq }: Pass): Generator<[seq: number, inherited: number]> {
  const pages = sql<number>(
    db,
    'SELECT page FROM pages WHERE session = ? AND page >= ? AND revision > ? ORDER BY page',
  );
  const events = sql<string>(
    db,
    `SELECT json_group_array(json_array(seq, inherited)) FROM (
       SELECT * FROM events WHERE session = ? AND seq >= ? AND seq < ? AND revision > ? ORDER BY seq)`,
  );
  for (const page of pages.pluck().all(n, pageOf(fromSeq), searched)) {
    const [from, to] = [Math.max(fromSeq, page * PAGE_EVENTS), (page + 1) * PAGE_EVENTS];
    yield* JSON.parse(events.pluck().get(n, from, to, searched) ?? '[]');
  }
}

/** False if the session has gone since it was read, or another process has done this stretch. */
function isOpen(db: Database, pass: Pass): boolean {
  const query = 'SELECT 1 FROM sessions WHERE n = :n AND searched_revision = :searched AND search_seq = :fromSeq';
  return sql(db, query).get(pass) !== undefined;
}

function advance(db: Database, { pass, nextSeq }: Stretch): void {
  sql(db, 'UPDATE sessions SET searched_revision = ?, search_goal = ?, search_seq = ? WHERE n = ?').run(
    nextSeq === undefined ? pass.goal : pass.searched,
    pass.goal,
    nextSeq ?? 0,
    pass.n,
  );
}
