import type { Digest } from '../../../shared/checkpoints.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { createHider, type Hider, labelledSecrets } from '../../analysis/redaction/known-secrets.ts';
import { ANALYSIS_VERSION } from '../../analysis/version.ts';
import { type DigestSource, digestOf } from '../../baton/checkpoint/digest.ts';
import { line } from '../../baton/markdown.ts';
import {
  type CheckpointRow,
  isFoldUndone,
  readCheckpointRow,
  writeCheckpointRow,
} from '../../index/checkpoint-rows.ts';
import { type IndexWrite, readIndex, writeIndex } from '../../index/database.ts';
import { readHistory, readOwnHistory } from '../../index/query/events.ts';
import { findSession, type IndexedSession } from '../../index/query/sessions.ts';
import type { Database } from '../../stores/sqlite.ts';
import { marksOf } from '../audits/marks.ts';
import type { Context } from '../context.ts';

/** A growing session is read from its fold, which moves up to leave `kept` events once there are `most`. */
const UNFOLDED = { most: 600, kept: 200 };

type Fold = Pick<CheckpointRow, 'folded' | 'foldedTo'>;
const NO_FOLD: Fold = { folded: null, foldedTo: 0 };

function eventsAfter({ index }: Context, session: IndexedSession, { folded, foldedTo }: Fold): HistoryEvent[] {
  return folded ? [...readOwnHistory(index, session, foldedTo)] : readHistory(index, session);
}

function aboutSession(context: Context, session: IndexedSession): Pick<DigestSource, 'sessionId' | 'cwd' | 'marks'> {
  return { sessionId: session.id, cwd: session.cwd, marks: marksOf(context, session) };
}

/** From the whole history, which a handoff is worth. `hide` is for whatever else goes into the handoff. */
export function wholeHandoff(
  context: Context,
  session: IndexedSession,
): { title: string; digest: Digest; hide: Hider } {
  const events = readIndex(context.index, () => readHistory(context.index, session));
  const hide = createHider(labelledSecrets(events));
  const digest = digestOf({ ...aboutSession(context, session), events, hide });
  const title = line(hide(session.title), 100);
  return { title, digest: session.copyEndsEarly ? { ...digest, endsEarly: true } : digest, hide };
}

/** Gives back `row` itself where that is current. */
function advance(context: Context, session: IndexedSession, row: CheckpointRow | undefined): CheckpointRow {
  const about = aboutSession(context, session);
  const basis = JSON.stringify([ANALYSIS_VERSION, about.marks]);
  const saved = row?.basis === basis ? row : undefined;
  if (saved?.revision === session.revision) return saved;
  let fold: Fold = saved && !isFoldUndone(context.index, session.n, saved) ? saved : NO_FOLD;
  let events = eventsAfter(context, session, fold);
  const secrets = new Map([...(saved?.secrets ?? []), ...labelledSecrets(events)]);
  const hide = createHider(secrets);
  const onTopOfFold = (part: HistoryEvent[]): Digest =>
    digestOf({ ...about, events: part, earlier: fold.folded, hide });
  // Most sessions never grow again, so the first checkpoint makes no fold.
  if (saved && session.events - fold.foldedTo > UNFOLDED.most) {
    const foldedTo = session.events - UNFOLDED.kept;
    const folding = events.filter(({ sessionId, seq }) => sessionId !== session.id || seq < foldedTo);
    fold = { folded: onTopOfFold(folding), foldedTo };
    events = eventsAfter(context, session, fold);
  }
  return { ...fold, basis, revision: session.revision, secrets, digest: onTopOfFold(events) };
}

/** Brings these sessions' checkpoints up to date, with one write for all. One that has gone is left out. */
export function currentCheckpoints(
  context: Context,
  ids: Iterable<string>,
  save: (db: Database, write: IndexWrite) => void = writeIndex,
): Map<string, CheckpointRow> {
  const { index } = context;
  const rows = new Map<string, CheckpointRow>();
  const changed = new Map<number, CheckpointRow>();
  for (const id of ids) {
    readIndex(index, () => {
      const session = findSession(index, id);
      if (!session) return;
      const saved = readCheckpointRow(index, session.n);
      const row = advance(context, session, saved);
      if (row !== saved) changed.set(session.n, row);
      rows.set(id, row);
    });
  }
  if (changed.size > 0) {
    save(index, () => {
      for (const [n, row] of changed) writeCheckpointRow(index, n, row);
    });
  }
  return rows;
}
