import { type AuditItem, type DropReport, isLost, type Marks } from '../../../shared/audit.ts';
import { findBreach, type Rule } from '../../analysis/drops/breaches.ts';
import { judgeCompactions } from '../../analysis/drops/report.ts';
import { withEndedItems } from '../../analysis/drops/since.ts';
import { standingAtCompactions } from '../../analysis/drops/standing.ts';
import { ItemTracker } from '../../analysis/durable/tracker.ts';
import { readHistory, readOwnHistory } from '../../index/query/events.ts';
import type { IndexedSession } from '../../index/query/sessions.ts';
import type { Database } from '../../stores/sqlite.ts';
import type { Context } from '../context.ts';
import { withReceived } from './annotated-history.ts';
import { marksOf } from './marks.ts';
import { SessionMemory } from './memory.ts';
import { verdictStamp } from './stamp.ts';

interface Analysed {
  readonly stamp: string;
  readonly revision: number;
  readonly report: DropReport;
  /** By id, the rules that the latest compaction lost: a call yet to come can break them. */
  readonly watched: ReadonlyMap<string, Rule>;
  /** Stopped at the latest compaction, since a rewind can take back what follows it. */
  readonly said: ItemTracker;
}

const memory = new SessionMemory<Analysed>();

/** A session's drop report. While its compactions stay the same, only what follows the latest is read again. */
export function currentReport(context: Context, session: IndexedSession): DropReport {
  const { report, said } = analysed(context, session);
  const latest = report.compactions.at(-1);
  if (!latest) return report;
  const after = readOwnHistory(context.index, session, latest.place.seq + 1);
  return withEndedItems(report, said, withReceived(context.index, after));
}

/** The report's verdicts and breaches, without the cost of finding what has ended since. Its notes are not for use. */
export function currentVerdicts(context: Context, session: IndexedSession): DropReport {
  return analysed(context, session).report;
}

function analysed(context: Context, session: IndexedSession): Analysed {
  const { index } = context;
  const marks = marksOf(context, session);
  const stamp = verdictStamp(index, session, marks);
  const { revision } = session;
  return memory.update(context, session.id, (last) => {
    if (last?.stamp !== stamp) return { stamp, revision, ...analyse(index, session, marks) };
    return last.revision === revision ? last : { ...last, revision, report: withNewBreaches(index, session, last) };
  });
}

function analyse(index: Database, session: IndexedSession, marks: Marks): Omit<Analysed, 'stamp' | 'revision'> {
  const history = [...withReceived(index, readHistory(index, session))];
  const said = new ItemTracker(marks);
  const stood = standingAtCompactions(history, session, said);
  const report = judgeCompactions(history, stood, marks);
  const latest = report.compactions.at(-1);
  const lost = new Set(latest?.items.filter((item) => item.kind === 'constraint' && isLost(item)).map(({ id }) => id));
  const rules = stood.at(-1)?.items.filter(({ id }) => lost.has(id));
  return { report, said, watched: new Map(rules?.map((rule) => [rule.id, rule])) };
}

function withNewBreaches(index: Database, session: IndexedSession, { report, watched }: Analysed): DropReport {
  const latest = report.compactions.at(-1);
  if (!latest || watched.size === 0) return report;
  const after = [...readOwnHistory(index, session, latest.place.seq + 1)].filter(({ abandoned }) => !abandoned);
  const items = latest.items.map(({ breach: _outdated, ...item }): AuditItem => {
    const rule = watched.get(item.id);
    const breach = rule && findBreach(rule, after);
    return breach ? { ...item, breach } : item;
  });
  return { ...report, compactions: report.compactions.with(-1, { ...latest, items }) };
}
