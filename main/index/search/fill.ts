import { spacedWords } from '../../../shared/search/words.ts';
import type { Progress } from '../../../shared/status.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { readIndex, writeIndex } from '../database.ts';
import { bodyReader } from './bodies.ts';
import { classOf, type EventText, readableText, textsOf } from './event-texts.ts';
import { CLASSES } from './schema.ts';
import { type Change, writeChanges } from './write.ts';

/** The write lock is held for one slice. An event and a session each count as some characters, for their rows. */
const SLICE_CHARACTERS = 3_000_000;
const OVERHEAD = { event: 200, session: 5000 };
const PENDING = 'FROM sessions WHERE listed AND searched_revision < revision';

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
export function fillSearch(db: Database, sliceCharacters = SLICE_CHARACTERS): Progress {
  const stretches = readIndex(db, () => readSlice(db, sliceCharacters));
  if (stretches.length > 0) {
    writeIndex(db, () =>
      writeChanges(
        db,
        stretches.flatMap((stretch) => (advance(db, stretch) ? stretch.changes : [])),
      ),
    );
  }
  return readIndex(db, () => searchProgress(db));
}

function readSlice(db: Database, characters: number): Stretch[] {
  const passes = sql<Pass>(
    db,
    `SELECT n, searched_revision AS searched, iif(search_seq > 0, search_goal, revision) AS goal, search_seq AS fromSeq
     ${PENDING} ORDER BY updated_at DESC LIMIT ${SLICE_CHARACTERS / OVERHEAD.session}`,
  ).all();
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
  const changed = sql<{ seq: number; inherited: number }>(
    db,
    'SELECT seq, inherited FROM events WHERE session = ? AND seq >= ? AND revision > ? ORDER BY seq',
  );
  for (const { seq, inherited } of changed.iterate(pass.n, pass.fromSeq, pass.searched)) {
    if (room.characters <= 0) return { ...stretch, nextSeq: seq };
    room.characters -= OVERHEAD.event;
    // Inherited history is found in the session that it came from.
    if (inherited) {
      stretch.changes.push({ session: pass.n, seq, class: CLASSES.absent });
      continue;
    }
    const { body, isLarge } = bodyAt(seq);
    const texts = textsOf(body, isLarge);
    const columns = [columnOf(texts, 'body'), columnOf(texts, 'call'), columnOf(texts, 'file')] as const;
    stretch.changes.push({ session: pass.n, seq, class: classOf(body.kind), columns });
    for (const { text } of texts) room.characters -= text.length;
  }
  return stretch;
}

function columnOf(texts: readonly EventText[], column: EventText['column']): string {
  return texts.flatMap((text) => (text.column === column ? spacedWords(readableText(text)) : [])).join('\n');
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
