import type { Checkpoint, Work, WorkList, WorkStatus } from '../../../shared/checkpoints.ts';
import { NotFoundError, UserError } from '../../../shared/errors.ts';
import { type HandoffSettings, handoffThreshold } from '../../../shared/handoff-at.ts';
import { createHider } from '../../analysis/redaction/known-secrets.ts';
import { excerpt, safe } from '../../baton/markdown.ts';
import { worktreeOf } from '../../index/projects.ts';
import { getSession, type IndexedSession, publicSession } from '../../index/query/sessions.ts';
import { contextTokensOf, countWork, listWork, statusOf, type WorkFilter } from '../../index/query/work.ts';
import { readJob } from '../../index/source-rows.ts';
import { isFilePart } from '../../stores/source.ts';
import { findHandoff, hasGoneOn, oldestHandoffTime, saveHandoff, setStatus } from '../../user/handoffs.ts';
import { statedWindow } from '../../user/hooked-sessions.ts';
import type { Context } from '../context.ts';
import { currentCheckpoints, wholeHandoff } from './checkpoints.ts';

const LONGEST_NOTE = 2000;

export function workList(context: Context, filter: WorkFilter): WorkList {
  return { work: describe(context, listWork(context.index, filter)), counts: countWork(context.index) };
}

export function workOf(context: Context, id: string): Work {
  const [work] = describe(context, [getSession(context.index, id)]);
  if (!work) throw new NotFoundError(`The session ${id} has just gone from the index.`);
  return work;
}

export function setWorkStatus(context: Context, { id, status }: { id: string; status: WorkStatus }): Work {
  setStatus(context.state, getSession(context.index, id).id, status, Date.now());
  return workOf(context, id);
}

/** Saves a session's checkpoint for the next session in its worktree. */
export function handOff(context: Context, input: { id: string; cause: 'user' | 'agent'; note?: string }): Work {
  const session = getSession(context.index, input.id);
  if (!session.cwd) throw new UserError('The session names no folder, so no other could take it up. Copy its baton.');
  const { title, digest, hide } = wholeHandoff(context, session);
  if (digest.entries.length === 0)
    throw new UserError('The session has no request yet, so there is nothing to hand off.');
  const job = readJob(context.index, session.source);
  const log = job?.archived
    ? undefined
    : job?.source.parts.filter(isFilePart).findLast(({ path }) => path === job.source.key);
  const file = log?.format === 'jsonl' ? log : undefined;
  const now = Date.now();
  saveHandoff(context.state, {
    sessionId: session.id,
    harness: session.harness,
    title,
    // A hook knows where the session is now, and the transcript only where it began.
    worktree: findHandoff(context.state, session.id)?.worktree ?? worktreeOf(session.cwd, context.locations.home),
    cause: input.cause,
    savedAt: now,
    asOf: digest.checkpoint.activeAt ?? now,
    transcript: file?.path ?? null,
    transcriptBytes: file?.size ?? null,
    note: safe(excerpt(hide(input.note ?? ''), LONGEST_NOTE)) || null,
    digest,
  });
  return workOf(context, session.id);
}

function describe(context: Context, sessions: readonly IndexedSession[]): Work[] {
  const settings = context.settings();
  const rows = currentCheckpoints(
    context,
    sessions.map(({ id }) => id),
  );
  return sessions.flatMap((session) => {
    const row = rows.get(session.id);
    if (!row) return [];
    const { checkpoint } = row.digest;
    const tokens = contextTokensOf(context.index, session);
    const window = statedWindow(context.state, session.id) ?? session.facts.contextWindow ?? null;
    return {
      session: { ...publicSession(session), title: safe(createHider(row.secrets)(session.title)) },
      status: statusOf(context.index, session),
      checkpoint,
      context: tokens === null ? null : { tokens, window, handoffAt: handoffThreshold(settings.handoffAt, window) },
      handoff: describeHandoff(context, session.id, checkpoint, settings),
    };
  });
}

function describeHandoff({ state }: Context, id: string, now: Checkpoint, settings: HandoffSettings): Work['handoff'] {
  const handoff = findHandoff(state, id);
  // One that the session took itself, after a compaction, went nowhere.
  if (!handoff || handoff.takenBy === id) return null;
  const { cause, savedAt, note, takenBy } = handoff;
  const untaken = hasGoneOn(handoff, now)
    ? 'overtaken'
    : savedAt < oldestHandoffTime(settings, Date.now())
      ? 'expired'
      : 'waiting';
  return { state: takenBy ? 'taken' : untaken, cause, savedAt: new Date(savedAt).toISOString(), note, takenBy };
}
