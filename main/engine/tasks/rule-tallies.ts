import { type RuleTally, tallyRules } from '../../../shared/audit-views.ts';
import type { Progress } from '../../../shared/status.ts';
import { ANALYSIS_VERSION } from '../../analysis/version.ts';
import { readIndex } from '../../index/database.ts';
import { readHistory } from '../../index/query/events.ts';
import { sessionTree } from '../../index/query/session-tree.ts';
import { findSession, getSession } from '../../index/query/sessions.ts';
import {
  confirmTally,
  countCompacted,
  type DueTally,
  deleteStrayTallies,
  dueTallies,
  saveTally,
} from '../../index/rule-tallies.ts';
import { marksOf } from '../audits/marks.ts';
import { verdictStamp } from '../audits/stamp.ts';
import { isTooLongToJudgeUnasked } from '../audits/too-long.ts';
import type { Context } from '../context.ts';

const SLICE_MS = 300;

const TOO_LONG = 'too long';

/** Counts the rules that compactions kept and lost, for some of the sessions where that is due. */
export async function tallyStep(context: Context, _input: null): Promise<Progress> {
  deleteStrayTallies(context.index);
  const due = dueTallies(context.index, ANALYSIS_VERSION);
  const deadline = performance.now() + SLICE_MS;
  let left = due.length;
  for (const entry of due) {
    await renew(context, entry);
    left -= 1;
    if (performance.now() > deadline) break;
  }
  const total = Math.max(countCompacted(context.index), left);
  return { done: total - left, total };
}

/** After a change of marks, which reach the sessions that carry this one on. */
export async function tallySession(context: Context, id: string): Promise<void> {
  const family = new Set(sessionTree(context.index, getSession(context.index, id)).map((session) => session.id));
  for (const entry of dueTallies(context.index, ANALYSIS_VERSION))
    if (family.has(entry.id)) await renew(context, entry);
}

async function renew(context: Context, due: DueTally): Promise<void> {
  const { index } = context;
  const listed = findSession(index, due.id);
  if (listed && isTooLongToJudgeUnasked(listed)) {
    return due.stamp === TOO_LONG ? confirmTally(index, due) : saveTally(index, { ...due, stamp: TOO_LONG }, null);
  }
  const { buildDropReport } = await import('../../analysis/drops/report.ts');
  const { withReceived } = await import('../audits/annotated-history.ts');
  const changed = readIndex(index, () => {
    const session = findSession(index, due.id);
    if (!session) return undefined;
    const marks = marksOf(context, session);
    const stamp = verdictStamp(index, session, marks);
    if (stamp === due.stamp) return undefined;
    return { session, marks, stamp, history: [...withReceived(index, readHistory(index, session))] };
  });
  if (!changed) return confirmTally(index, due);
  let tally: RuleTally | null = null;
  try {
    tally = tallyRules(buildDropReport(changed.history, changed.session, changed.marks));
  } catch {
    // One session must not hold up the rest. It counts as not analysed, and its own report shows the failure.
  }
  saveTally(index, { ...due, stamp: changed.stamp }, tally);
}
