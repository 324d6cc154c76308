import type { Digest } from '../../../shared/checkpoints.ts';
import { ANALYSIS_VERSION } from '../../analysis/version.ts';
import { digestOf } from '../../baton/checkpoint/digest.ts';
import {
  type CheckpointRow,
  isFoldUndone,
  readCheckpointRow,
  writeCheckpointRow,
} from '../../index/checkpoint-rows.ts';
import { readIndex, writeIndex } from '../../index/database.ts';
import { readEvents, readHistory } from '../../index/query/events.ts';
import { findSession, type IndexedSession } from '../../index/query/sessions.ts';
import { marksOf } from '../audits/marks.ts';
import type { Context } from '../context.ts';

/** A growing session is read from its fold, which moves up to leave `kept` events once there are `most`. */
const UNFOLDED = { most: 600, kept: 200 };

type Fold = Pick<CheckpointRow, 'folded' | 'foldedTo'>;
const NO_FOLD: Fold = { folded: null, foldedTo: 0 };

function digestUpTo(context: Context, session: IndexedSession, { folded, foldedTo }: Fold, to: number): Digest {
  const [{ index }, sessionId] = [context, session.id];
  const events = folded
    ? [...readEvents(index, session, { from: foldedTo, to, brief: true })].map((event) => ({ ...event, sessionId }))
    : readHistory(index, { ...session, events: to });
  return digestOf({ sessionId, cwd: session.cwd, marks: marksOf(context, session), events, earlier: folded });
}

/** From the whole history, which a handoff is worth. */
export function wholeDigest(context: Context, session: IndexedSession): Digest {
  const digest = readIndex(context.index, () => digestUpTo(context, session, NO_FOLD, session.events));
  return session.copyEndsEarly ? { ...digest, endsEarly: true } : digest;
}

/** Gives back `row` itself where that is current. */
function advance(context: Context, session: IndexedSession, row: CheckpointRow | undefined): CheckpointRow {
  const basis = JSON.stringify([ANALYSIS_VERSION, marksOf(context, session)]);
  const saved = row?.basis === basis ? row : undefined;
  if (saved?.revision === session.revision) return saved;
  let fold: Fold = saved && !isFoldUndone(context.index, session.n, saved) ? saved : NO_FOLD;
  // Most sessions never grow again, so the first checkpoint makes no fold.
  if (saved && session.events - fold.foldedTo > UNFOLDED.most) {
    const foldedTo = session.events - UNFOLDED.kept;
    fold = { folded: digestUpTo(context, session, fold, foldedTo), foldedTo };
  }
  return { ...fold, basis, revision: session.revision, digest: digestUpTo(context, session, fold, session.events) };
}

/** Brings these sessions' checkpoints up to date, with one write for all. One that has gone is left out. */
export function currentDigests(context: Context, ids: Iterable<string>): Map<string, Digest> {
  const { index } = context;
  const digests = new Map<string, Digest>();
  const changed = new Map<number, CheckpointRow>();
  for (const id of ids) {
    readIndex(index, () => {
      const session = findSession(index, id);
      if (!session) return;
      const saved = readCheckpointRow(index, session.n);
      const row = advance(context, session, saved);
      if (row !== saved) changed.set(session.n, row);
      digests.set(id, row.digest);
    });
  }
  if (changed.size > 0) {
    writeIndex(index, () => {
      for (const [n, row] of changed) writeCheckpointRow(index, n, row);
    });
  }
  return digests;
}
