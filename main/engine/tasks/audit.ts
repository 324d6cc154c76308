import type { DropReport } from '../../../shared/audit.ts';
import { countVerdicts, type Mark, type TimelineNotes } from '../../../shared/audit-views.ts';
import { readIndex } from '../../index/database.ts';
import { getSession, type IndexedSession } from '../../index/query/sessions.ts';
import { readMarks } from '../../user/marks.ts';
import { currentReport, wasReported } from '../audits/current-report.ts';
import { conversationOf } from '../audits/marks.ts';
import { revertedEdits } from '../audits/reverted-edits.ts';
import { isTooLongToJudgeUnasked } from '../audits/too-long.ts';
import type { Context } from '../context.ts';

function reportOf(context: Context, session: IndexedSession): DropReport {
  return session.compactions > 0 ? currentReport(context, session) : { compactions: [] };
}

/** What each compaction of a session kept and lost, with the user's marks applied. */
export function audit(context: Context, input: { id: string }): DropReport {
  return readIndex(context.index, () => reportOf(context, getSession(context.index, input.id)));
}

export function marks({ index, state }: Context, id: string): Mark[] {
  return readMarks(state, conversationOf(index, getSession(index, id)));
}

export function timelineNotes(context: Context, id: string): TimelineNotes {
  return readIndex(context.index, () => {
    const session = getSession(context.index, id);
    const isUnjudged = isTooLongToJudgeUnasked(session) && !wasReported(context, id);
    const compactions = isUnjudged ? [] : reportOf(context, session).compactions;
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
