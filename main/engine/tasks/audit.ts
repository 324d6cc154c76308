import type { DropReport } from '../../../shared/audit.ts';
import { countVerdicts, type Mark, type TimelineNotes } from '../../../shared/audit-views.ts';
import { TooManyVerdicts } from '../../analysis/drops/standing.ts';
import { readIndex } from '../../index/database.ts';
import { getSession, type IndexedSession } from '../../index/query/sessions.ts';
import { readMarks } from '../../user/marks.ts';
import { currentReport, currentVerdicts } from '../audits/current-report.ts';
import { conversationOf } from '../audits/marks.ts';
import { revertedEdits } from '../audits/reverted-edits.ts';
import { isTooLongToJudgeUnasked } from '../audits/too-long.ts';
import type { Context } from '../context.ts';

/** What each compaction of a session kept and lost, with the user's marks applied. */
export function audit(context: Context, input: { id: string }): DropReport {
  return readIndex(context.index, () => {
    const session = getSession(context.index, input.id);
    return session.compactions > 0 ? currentReport(context, session) : { compactions: [] };
  });
}

export function marks({ index, state }: Context, id: string): Mark[] {
  return readMarks(state, conversationOf(index, getSession(index, id)));
}

/** A timeline's other notes do not depend on a report, so they stay where there is none to be had. */
function judgedCompactions(context: Context, session: IndexedSession, isAsked: boolean): DropReport['compactions'] {
  if (session.compactions === 0 || (!isAsked && isTooLongToJudgeUnasked(session))) return [];
  try {
    return currentVerdicts(context, session).compactions;
  } catch (error) {
    if (error instanceof TooManyVerdicts) return [];
    throw error;
  }
}

/** `isAsked`: the user has asked for the session's report. Only the caller knows, since threads take turns. */
export function timelineNotes(
  context: Context,
  { id, isAsked = false }: { id: string; isAsked?: boolean },
): TimelineNotes {
  return readIndex(context.index, () => {
    const session = getSession(context.index, id);
    const compactions = judgedCompactions(context, session, isAsked);
    const breaches = compactions.flatMap(({ place, items }) =>
      items.flatMap((rule) => (rule.breach ? [[rule.breach.place.seq, { rule, compaction: place.seq }] as const] : [])),
    );
    return {
      verdicts: Object.fromEntries(compactions.map(({ place, items }) => [place.seq, countVerdicts(items)])),
      breaches: Object.fromEntries(breaches),
      reverted: revertedEdits(context, session),
    };
  });
}
