import { type AuditItem, type CompactionReport, type DropReport, isLost, type Verdict } from '../../../shared/audit.ts';
import {
  breachLeadIn,
  compactionFacts,
  continuedNote,
  itemFacts,
  NEVER_COMPACTED,
  NO_SUMMARY,
  otherSentencesTitle,
  ruleSurvival,
  sizeCaveat,
} from '../../../shared/audit-wording.ts';
import { plural } from '../../../shared/format.ts';
import { oneLine } from '../../../shared/text.ts';
import { dropReportMarkdown } from '../../analysis/drops/markdown.ts';
import { continuationsOf } from '../../index/query/session-tree.ts';
import { resolveSession, withEngine } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { paint, print, printJson, warn, withIsoTimes, write } from '../output.ts';
import { warnOfShortCopy } from '../short-copy-note.ts';

type Options = GlobalOptions & {
  readonly markdown?: boolean;
  readonly note?: boolean;
  readonly full?: boolean;
  readonly failOnDrop?: boolean;
};

const FOUND_A_LOSS = 3;
const COLOURS = { dropped: 'red', altered: 'yellow', unknown: 'dim', kept: 'green' } as const satisfies Record<
  Verdict,
  string
>;
const INDENT = ' '.repeat(11);
const SENTENCES_SHOWN = 5;

export function run(options: Options, name: string): Promise<void> {
  return withEngine(options, async (engine) => {
    const session = resolveSession(engine, name);
    warnOfShortCopy(session);
    const report = await engine.run('audit', { id: session.id });
    const continuedIn = continuationsOf(engine.context.index, session.id);
    const continued = continuedIn.map(continuedNote);
    if (options.failOnDrop && report.compactions.some(({ items }) => items.some(isLost)))
      process.exitCode = FOUND_A_LOSS;
    if (options.json)
      await printJson(
        withIsoTimes({
          ...report,
          copyEndsEarly: session.copyEndsEarly,
          ...(continuedIn.length > 0 && { continuedIn: continuedIn.map(({ id }) => id) }),
        }),
      );
    else if (options.markdown) await write(dropReportMarkdown(session, report, continued));
    else if (options.note) await printNote(report, continued);
    else await print(paint(session.title, 'bold'), ...describeReport(report, continued, options.full === true));
  });
}

async function printNote({ compactions }: DropReport, continued: readonly string[]): Promise<void> {
  const latest = compactions.at(-1);
  if (latest?.note) await write(paint(latest.note));
  else if (continued.length === 0) warn(latest ? whyNoNote(latest) : NEVER_COMPACTED);
  for (const line of continued) warn(line);
}

function whyNoNote({ items }: CompactionReport): string {
  return items.every(({ verdict }) => verdict === 'kept')
    ? 'No loss was found in the latest compaction.'
    : 'Nothing that the latest compaction lost still stands.';
}

function describeReport({ compactions }: DropReport, continued: string[], full: boolean): string[] {
  if (compactions.length === 0) return continued.length > 0 ? continued : [NEVER_COMPACTED];
  return [
    ...compactions.flatMap((compaction, index) => [
      `\n${paint(`Compaction ${index + 1} of ${compactions.length}`, 'bold')}  ${paint(compactionFacts(compaction), 'dim')}`.trimEnd(),
      ...describeCompaction(compaction, full),
    ]),
    ...continued.map((line) => `\n${line}`),
    paint(
      `\nMatching is heuristic.${full ? '' : ' --full shows everything and the summary;'} --note writes what to paste back.`,
      'dim',
    ),
  ];
}

function describeCompaction(compaction: CompactionReport, full: boolean): string[] {
  const { items, summary, summaryState } = compaction;
  const files = full ? [] : items.filter(({ kind }) => kind === 'file');
  const caveat = sizeCaveat(compaction);
  return [
    ...(caveat ? [paint(caveat, 'dim')] : []),
    `${ruleSurvival(compaction)}.${summaryState === 'readable' ? '' : ` ${NO_SUMMARY[summaryState]}`}`,
    ...(items.length > 0 ? [''] : []),
    ...items.filter((item) => !files.includes(item)).flatMap(describeItem),
    ...describeFiles(files),
    ...describeOthers(compaction, full),
    ...(full && summary
      ? [`\n  ${paint('Summary', 'bold')}`, paint(summary.trimEnd()).replace(/^(?=.)/gm, '    ')]
      : []),
  ];
}

function badge(verdict: Verdict): string {
  return `  ${paint(verdict.padEnd(9), COLOURS[verdict])}`;
}

function describeItem(item: AuditItem): string[] {
  const { verdict, text, evidence, breach } = item;
  const broken = breach ? ` · ${paint(`${breachLeadIn(breach)} ${oneLine(breach.by, 100)}`, 'red')}` : '';
  const quote =
    verdict !== 'kept' && evidence?.where === 'summary' ? [INDENT + paint(`“${evidence.quote}”`, 'yellow')] : [];
  return [badge(verdict) + oneLine(text, 2000), INDENT + paint(itemFacts(item), 'dim') + broken, ...quote];
}

/** Long work edits dozens of files, which would bury the rules. */
function describeFiles(files: readonly AuditItem[]): string[] {
  return [...new Set(files.map(({ verdict }) => verdict))].map((verdict) => {
    const paths = files.filter((file) => file.verdict === verdict).map(({ text }) => text);
    return `${badge(verdict)}${plural(paths.length, 'edited file')}: ${paint(oneLine(paths.join(', '), 90), 'dim')}`;
  });
}

function describeOthers(compaction: CompactionReport, full: boolean): string[] {
  const all = compaction.otherSentences;
  if (all.length === 0) return [];
  const shown = full ? all : all.slice(-SENTENCES_SHOWN);
  const count = shown.length < all.length ? ` (the latest ${shown.length} of ${all.length})` : '';
  return [
    `\n  ${paint(otherSentencesTitle(compaction), 'bold')}${count}`,
    ...shown.map(({ text }) => `  - ${oneLine(text, full ? 6000 : 110)}`),
  ];
}
