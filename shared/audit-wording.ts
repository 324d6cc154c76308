import { type AuditItem, type CompactionReport, groundsOf, KIND_LABELS } from './audit.ts';
import { formatCompact, localClock } from './format.ts';

const TRIGGERS = { auto: 'automatic', manual: 'manual' } as const;

/** Why a compaction has no summary to show, and what that means for its verdicts. */
export const NO_SUMMARY = {
  encrypted: 'The summary is encrypted, so what was not kept word for word is unknown.',
  unstored: 'The summary is not stored, so what was not kept word for word is unknown.',
  none: 'History was cut without a summary.',
} as const;

/** "14:50 · automatic · 168k → 21k tokens", less whatever the store does not say. */
export function compactionFacts({ place, trigger, tokensBefore, tokensAfter }: CompactionReport): string {
  const after = tokensAfter === null ? ' tokens before' : ` → ${formatCompact(tokensAfter)} tokens`;
  const facts = [
    place.at !== null && localClock(place.at),
    trigger && TRIGGERS[trigger],
    tokensBefore !== null && formatCompact(tokensBefore) + after,
  ];
  return facts.filter(Boolean).join(' · ');
}

/** "Rule · you, 14:08 · the summary weakens it". */
export function itemFacts(item: AuditItem): string {
  const speaker = item.kind === 'attempt' || item.kind === 'file' ? null : item.speaker === 'user' ? 'you' : 'agent';
  const said = [speaker, item.place.at !== null && localClock(item.place.at)].filter(Boolean).join(', ');
  const kind = item.inferred ? `Possible ${KIND_LABELS[item.kind].toLowerCase()}` : KIND_LABELS[item.kind];
  return [kind, said, groundsOf(item)].filter(Boolean).join(' · ');
}

/** "1 of 3 rules kept, 1 unknown". */
export function ruleSurvival({ rules }: CompactionReport): string {
  if (rules.total === 0) return 'No rules found';
  const unknown = rules.unknown > 0 ? `, ${rules.unknown} unknown` : '';
  return `${rules.kept} of ${rules.total} ${rules.total === 1 ? 'rule' : 'rules'} kept${unknown}`;
}

/** "broken at 14:53 by", to be followed by the command or path. */
export function breachLeadIn({ place, action }: NonNullable<AuditItem['breach']>): string {
  return `broken${place.at === null ? '' : ` at ${localClock(place.at)}`} by${action === 'edit' ? ' an edit to' : ''}`;
}

export function otherSentencesTitle({ summaryState }: CompactionReport): string {
  const isKnown = summaryState === 'readable' || summaryState === 'none';
  return `Other sentences of yours that ${isKnown ? 'are no longer in context' : 'were not kept word for word'}`;
}
