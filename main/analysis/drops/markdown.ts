import { describeShortCopy } from '../../../shared/archive.ts';
import type { AuditItem, CompactionReport, DropReport } from '../../../shared/audit.ts';
import {
  breachLeadIn,
  compactionFacts,
  itemFacts,
  NEVER_COMPACTED,
  NO_SUMMARY,
  otherSentencesTitle,
  ruleSurvival,
  sizeCaveat,
} from '../../../shared/audit-wording.ts';
import { fenced, literal } from '../../../shared/markdown.ts';
import type { Session } from '../../../shared/sessions.ts';
import { oneLine, plainText } from '../../../shared/text.ts';

export function dropReportMarkdown(
  { title, copyEndsEarly }: Session,
  { compactions }: DropReport,
  continued: readonly string[],
): string {
  const sections = compactions.flatMap((compaction, index) => [
    `## Compaction ${index + 1} of ${compactions.length}`,
    ...blocksOf(compaction),
  ]);
  const closing = [...continued, ...(compactions.length > 0 ? ['Items are found and matched by heuristics.'] : [])];
  const head = [`# Drop report: ${literal(title)}`, ...(copyEndsEarly ? [describeShortCopy(copyEndsEarly)] : [])];
  return `${[...head, ...sections, closing.join('\n\n') || NEVER_COMPACTED].join('\n\n')}\n`;
}

function blocksOf(compaction: CompactionReport): string[] {
  const { items, otherSentences, summary, summaryState } = compaction;
  const table = ['| Verdict | Item | Details |', '| --- | --- | --- |', ...items.map(rowOf)].join('\n');
  const caveat = sizeCaveat(compaction);
  const others = otherSentences.map(({ text }) => `- ${literal(text)}`).join('\n');
  return [
    [compactionFacts(compaction), ruleSurvival(compaction)].filter(Boolean).join(' · '),
    ...(caveat ? [caveat] : []),
    ...(items.length > 0 ? [table] : []),
    ...(others ? [`### ${otherSentencesTitle(compaction)}`, others] : []),
    '### Summary',
    summaryState === 'readable' ? fenced(plainText(summary ?? ''), 'text') : NO_SUMMARY[summaryState],
  ];
}

function rowOf(item: AuditItem): string {
  const { verdict, text, evidence, breach } = item;
  const quote = verdict !== 'kept' && evidence?.where === 'summary' ? `: “${literal(evidence.quote)}”` : '';
  const broken = breach ? ` · **${breachLeadIn(breach)}** ${literal(oneLine(breach.by, 200))}` : '';
  return `| ${verdict} | ${literal(text)} | ${literal(itemFacts(item))}${quote}${broken} |`;
}
