import { type AuditItem, type ItemKind, isLost } from '../../../shared/audit.ts';

const HEADINGS = {
  constraint: 'My rules, which still apply',
  decision: 'Decisions already made',
  todo: 'Still to do',
  fact: 'Facts',
  attempt: 'Tried, and failed',
  file: 'Files already edited',
  possible: 'Also said, and perhaps meant to last',
} as const satisfies Record<ItemKind | 'possible', string>;

/** A message that gives the agent back what it lost. What is unknown goes in too: saying it twice does no harm. */
export function lossNote(items: readonly AuditItem[]): string | null {
  const missing = items.filter(({ verdict, ended }) => verdict !== 'kept' && !ended);
  if (missing.length === 0) return null;
  const sections = Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const lines = missing.filter((item) => (item.inferred ? 'possible' : item.kind) === kind).map(lineOf);
    return lines.length > 0 ? [`${heading}:`, ...lines].join('\n') : [];
  });
  const fate = missing.every(isLost) ? 'was lost or changed' : 'may have been lost';
  return `Your context was compacted, and this ${fate}. It takes precedence over the summary.\n\n${sections.join('\n\n')}\n`;
}

function lineOf({ text, verdict }: AuditItem): string {
  return `- ${text}${verdict === 'altered' ? ' (the summary has this wrong)' : ''}`;
}
