import type { Progress } from '../../../shared/status.ts';
import { PAGE_EVENTS, pageOf } from '../../../shared/timeline.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { readIndex, writeIndex } from '../database.ts';
import { bodyReader } from './bodies.ts';
import { classOf, columnsOf } from './event-texts.ts';
import { CLASSES } from './schema.ts';
import { type Change, writeChanges } from './write.ts';

/** An event and a session each count as some characters, for their rows. */
const OVERHEAD = { event: 200, session: 5000 };
const PENDING = 'FROM sessions WHERE listed AND searched_revision < revision';
const PENDING_IN_SHARE = `${PENDING} AND n % :shares = :share`;

/** What one step takes on. The write lock is held for one slice. */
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
  readonly changes: Change[];
  /** Absent when the pass is complete. */
  nextSeq?: number;
}

export function searchProgress(db: Database): Progress {
  const count = (from: string): number =>
    sql<{ count: number }>(db, `SELECT count(*) AS count ${from}`).get()?.count ?? 0;
  const total = count('FROM sessions WHERE listed');
  return { done: total - count(PENDING), total };
}

/** Makes a slice of what has changed searchable, newest session first. With nothing to do, it writes nothing. */
export function fillSearch(db: Database, slicing: Slicing): FillProgress {
  const stretches = readIndex(db, () => readSlice(db, slicing));
  if (stretches.length > 0) {
    writeIndex(db, () =>
      writeChanges(
        db,
        stretches.flatMap((stretch) => (advance(db, stretch) ? stretch.changes : [])),
      ),
    );
  }
  return readIndex(db, () => ({
    ...searchProgress(db),
    isOver: !sql(db, `SELECT 1 ${PENDING_IN_SHARE}`).get(slicing),
  }));
}

function readSlice(db: Database, slicing: Slicing): Stretch[] {
  const { characters } = slicing;
  const passes = sql<Pass>(
    db,
    `SELECT n, searched_revision AS searched, iif(search_seq > 0, search_goal, revision) AS goal, search_seq AS fromSeq
     ${PENDING_IN_SHARE} ORDER BY updated_at DESC LIMIT :most`,
  ).all({ ...slicing, most: BigInt(Math.ceil(characters / OVERHEAD.session)) });
  const room = { characters };
  const stretches: Stretch[] = [];
  for (const pass of passes) {
    stretches.push(readStretch(db, pass, room));
    room.characters -= OVERHEAD.session;
    if (room.characters <= 0) break;
  }
  return stretches;
}

function readStretch(db: Database, pass: Pass, room: { characters: number }): Stretch {
  const stretch: Stretch = { pass, changes: [] };
  const bodyAt = bodyReader(db, pass.n);
  for (const [seq, inherited] of changedEvents(db, pass)) {
    if (room.characters <= 0) return { ...stretch, nextSeq: seq };
    room.characters -= OVERHEAD.event;
    // Inherited history is found in the session that it came from.
    if (inherited) {
      stretch.changes.push({ session: pass.n, seq, class: CLASSES.absent });
      continue;
    }
    const { body, isLarge } = bodyAt(seq);
    const columns = columnsOf(body, isLarge);
    stretch.changes.push({ session: pass.n, seq, class: classOf(body.kind), columns });
    for (const { length } of columns) room.characters -= length;
  }
  return stretch;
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
function advance(db: Database, { pass, nextSeq }: Stretch): boolean {
  const { changes } = sql(
    db,
    `UPDATE sessions SET searched_revision = :reached, search_goal = :goal, search_seq = :nextSeq
     WHERE n = :n AND searched_revision = :searched AND search_seq = :fromSeq`,
  ).run({ ...pass, reached: nextSeq === undefined ? pass.goal : pass.searched, nextSeq: nextSeq ?? 0 });
  return changes > 0;
}
