import { describeShortCopy } from '../../../shared/archive.ts';
import { formatCost, formatCount } from '../../../shared/format.ts';
import type { TotalCheck } from '../../../shared/session-usage.ts';
import type { Session } from '../../../shared/sessions.ts';
import { oneLine } from '../../../shared/text.ts';
import { usageCsv } from '../../../shared/usage-csv.ts';
import { costOf, type Tally, type UsageQuery, type UsageReport } from '../../../shared/usage-report.ts';
import {
  describeVerdict,
  ESTIMATE_NOTE,
  formatShare,
  GROUPING_NAMES,
  NOT_RECORDED,
  priceTableNote,
  totalNotes,
  unpricedNote,
} from '../../../shared/usage-wording.ts';
import { priceTable } from '../../analysis/price-table.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { readIndex } from '../../index/database.ts';
import { usageReport } from '../../index/usage/report.ts';
import { subagentsOf } from '../../index/usage/subagents.ts';
import { checkTotal } from '../../index/usage/total-check.ts';
import type { Database } from '../../stores/sqlite.ts';
import { resolveSession, withEngine } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { fittedTable, paint, print, printJson, warn, write } from '../output.ts';
import { projectNamed } from '../project-option.ts';
import { warnOfShrunkFiles } from '../shrunk-note.ts';

type Options = GlobalOptions & Omit<UsageQuery, 'sessions'> & { readonly csv?: boolean };

const FIGURES = ['Input', 'Output', 'Cache read', 'Cache write', 'Cache hits', 'Cost'].map((title) => ({
  title,
  figures: true,
}));

function figuresOf(tally: Tally): string[] {
  const counts = [tally.input, tally.output, tally.cacheRead, tally.cacheWrite].map(formatCount);
  return [...counts, formatShare(tally.cacheHitRate), formatCost(costOf(tally))];
}

function describe(report: UsageReport): string[] {
  const { by, rows, total } = report;
  if (rows.length === 0) return ['No tokens are recorded for this selection.', ...totalNotes(report)];
  const lines = rows.map((row) => [
    row.key === null ? paint(NOT_RECORDED, 'dim') : oneLine(row.key, 80),
    formatCount(row.sessions),
    ...figuresOf(row),
  ]);
  const sum = ['Total', formatCount(total.sessions), ...figuresOf(total)].map((cell) => paint(cell, 'bold'));
  const columns = [{ title: GROUPING_NAMES[by] }, { title: 'Sessions', figures: true }, ...FIGURES];
  return [
    fittedTable(columns, [...lines, sum], ['Cache hits', 'Sessions']),
    '',
    ...(total.incomplete ? [paint(unpricedNote(report), 'yellow')] : []),
    ...totalNotes(report),
  ];
}

function describeCheck({ sessionId, ...check }: TotalCheck & { readonly sessionId: string }): string {
  return paint(
    [`The harness's own total for ${sessionId.slice(0, 8)}: ${describeVerdict(check)}.`, ...check.reasons].join(' '),
  );
}

function warnOfShortCopies(index: Database, chosen: readonly Session[]): void {
  const counted = chosen.flatMap((each) => [each, ...subagentsOf(index, each.id).map(({ session }) => session)]);
  for (const { id, relation, copyEndsEarly } of new Map(counted.map((each) => [each.id, each])).values()) {
    if (!copyEndsEarly) continue;
    const whose = counted.length > 1 ? ` of ${relation === 'subagent' ? relation : 'session'} ${id.slice(0, 8)}` : '';
    warn(`${describeShortCopy(copyEndsEarly, `The copy${whose}`)} These figures leave that part out.`);
  }
}

export function run(options: Options, ...names: string[]): Promise<void> {
  const harness = options.harness && harnessNamed(options.harness).id;
  return withEngine(options, async (engine) => {
    warnOfShrunkFiles(engine.context);
    const { index } = engine.context;
    const chosen = names.map((name) => resolveSession(engine, name));
    warnOfShortCopies(index, chosen);
    const sessions = chosen.length > 0 ? chosen.map(({ id }) => id) : undefined;
    const selection = { ...options, harness, sessions, project: projectNamed(engine.context, options.project) };
    const report = readIndex(index, () => usageReport(index, selection));
    // Its library would add to every report's start.
    if (report.rows.length === 0) (await import('../empty-selection.ts')).warnWhyEmpty(index, selection);
    if (options.csv) return write(usageCsv(report));
    const checks = chosen.map((session) => ({
      sessionId: session.id,
      ...checkTotal(index, session),
      copyEndsEarly: session.copyEndsEarly,
    }));
    const prices = priceTable();
    if (options.json) return printJson({ ...report, checks, priceTable: prices });
    return print(
      ...describe(report),
      ...checks.map(describeCheck),
      paint(`${ESTIMATE_NOTE} ${priceTableNote(prices)}`, 'dim'),
    );
  });
}
