import { type AuditItem, type CompactionReport, groundsOf, KIND_LABELS } from './audit.ts';
import { formatCompact, localClock } from './format.ts';
import type { Continuation } from './sessions.ts';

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
    tokensBefore === null && tokensAfter !== null && `to ${formatCompact(tokensAfter)} tokens`,
  ];
  return facts.filter(Boolean).join(' · ');
}

/** Claude Code's 851 can be followed by a request of 19,569 tokens, and the charts show requests. */
export function sizeCaveat({ tokensAfter }: Pick<CompactionReport, 'tokensAfter'>): string | undefined {
  if (tokensAfter === null) return undefined;
  return `${formatCompact(tokensAfter)} is the harness's figure, which can omit the system prompt and tools.`;
}

export const NEVER_COMPACTED = 'This session was never compacted.';

/** Such a compaction ends the session, and is recorded in the next, if anywhere. */
export function continuedNote({ id, compactions }: Continuation): string {
  const report = compactions > 0 ? ', whose drop report shows what was lost' : '';
  return `This session was compacted and continued in ${id.slice(0, 8)}${report}.`;
}

export function kindLabel({ kind, inferred, marked }: AuditItem): string {
  if (marked) return 'Marked as a rule';
  return inferred ? `Possible ${KIND_LABELS[kind].toLowerCase()}` : KIND_LABELS[kind];
}

function sourceOf({ kind, speaker, fromBaton }: AuditItem): string | null {
  if (kind === 'attempt' || kind === 'file') return null;
  if (fromBaton) return 'from a baton';
  return speaker === 'user' ? 'you' : 'agent';
}

/** "you, 14:08"; empty for a call that has no time. */
export function saidBy(item: AuditItem): string {
  return [sourceOf(item), item.place.at !== null && localClock(item.place.at)].filter(Boolean).join(', ');
}

/** For an item that is flagged as `ended`. */
export const ENDED = {
  label: 'no longer stands',
  reason: 'Later in the session, this seems to have been lifted, replaced or done.',
} as const;

/** "Rule · you, 14:08 · the summary weakens it". */
export function itemFacts(item: AuditItem): string {
  return [kindLabel(item), saidBy(item), groundsOf(item), item.ended && ENDED.label].filter(Boolean).join(' · ');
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
