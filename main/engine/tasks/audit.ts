import type { DropReport } from '../../../shared/audit.ts';
import { buildDropReport } from '../../analysis/drops/report.ts';
import { readHistory } from '../../index/query/events.ts';
import { getSession } from '../../index/query/sessions.ts';
import type { Context } from '../context.ts';

/** What each compaction of a session kept and lost. */
export function audit(context: Context, input: { id: string }): DropReport {
  const session = getSession(context.index, input.id);
  return buildDropReport(readHistory(context.index, session), session);
}
