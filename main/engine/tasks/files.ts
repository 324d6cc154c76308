import { UserError } from '../../../shared/errors.ts';
import type { FileMoment, FileStep, SessionFile, ShownVersion } from '../../../shared/files.ts';
import { changesAfter, groupDoubts } from '../../analysis/files/doubts.ts';
import { type FileHistory, listFiles, stepsOf, type Touch, touchOf } from '../../analysis/files/touches.ts';
import { versionAt } from '../../analysis/files/version.ts';
import { readIndex } from '../../index/database.ts';
import { readEvent, readToolEvents } from '../../index/query/events.ts';
import { getSession, type IndexedSession } from '../../index/query/sessions.ts';
import type { Database } from '../../stores/sqlite.ts';
import type { Context } from '../context.ts';

const SHOWN = { characters: 200_000, doubts: 20 };

type Request = FileMoment & { readonly id: string };

/** The session last looked at, so that a click, or a live session's next event, does not read all of it again. */
const latest = new WeakMap<Database, { readonly session: IndexedSession; readonly touches: readonly Touch[] }>();

function touchesOf(db: Database, session: IndexedSession): readonly Touch[] {
  const kept = latest.get(db);
  const { id, n, cwd } = kept?.session ?? {};
  const known = id === session.id && n === session.n && cwd === session.cwd ? kept : undefined;
  if (known?.session.revision === session.revision) return known.touches;
  const bySeq = new Map(known?.touches.map((touch) => [touch.seq, touch]));
  for (const brief of readToolEvents(db, session, known?.session.revision ?? 0)) {
    const isCutShort = brief.shortened && (brief.tool.edits || brief.tool.command?.includes('\n…\n'));
    const event = isCutShort ? readEvent(db, session, brief.seq) : brief;
    if (event?.kind === 'tool') bySeq.set(event.seq, touchOf(event, session.cwd));
  }
  const touches = [...bySeq.values()].sort((one, other) => one.seq - other.seq);
  latest.set(db, { session, touches });
  return touches;
}

function withHistory<Value>({ index }: Context, id: string, use: (history: FileHistory) => Value): Value {
  return readIndex(index, () => {
    const session = getSession(index, id);
    return use({
      touches: touchesOf(index, session),
      textAt: (seq) => readEvent(index, session, seq)?.text,
      callAt(seq) {
        const event = readEvent(index, session, seq);
        return event?.kind === 'tool' ? event.tool : undefined;
      },
    });
  });
}

export function sessionFiles(context: Context, id: string): SessionFile[] {
  return withHistory(context, id, ({ touches }) => listFiles(touches));
}

export function fileSteps(context: Context, { id, path }: { id: string; path: string }): FileStep[] {
  return withHistory(context, id, ({ touches }) => stepsOf(touches, path));
}

export function fileVersion(context: Context, request: Request): ShownVersion {
  const version = withHistory(context, request.id, (history) => {
    const { path, seq, side } = request;
    const whole = versionAt(history, request);
    const later = side === 'after' ? changesAfter(history.touches, path, seq, SHOWN.doubts) : undefined;
    return { ...whole, ...groupDoubts(whole.doubts, SHOWN.doubts), later };
  });
  if (version.state === 'unknown' || !version.content || version.content.length <= SHOWN.characters) {
    return { ...version, isCut: false };
  }
  const start = version.content.slice(0, SHOWN.characters);
  return { ...version, content: start.slice(0, start.lastIndexOf('\n') + 1) || start, isCut: true };
}

export function fileContent(context: Context, request: Request & { readonly acceptUncertain: boolean }): string {
  const version = withHistory(context, request.id, (history) => versionAt(history, request));
  const { path, side, seq } = request;
  if (version.state === 'unknown' || (version.state === 'uncertain' && !request.acceptUncertain)) {
    throw new UserError(`The transcript does not hold enough to know ${path} ${side} event ${seq}.`);
  }
  if (version.content === null) throw new UserError(`${path} did not exist ${side} event ${seq}.`);
  return version.content;
}
