import type { BatonReceipt } from './baton.ts';
import { formatCompact, formatCount, plural } from './format.ts';

export function sessionSize({ session }: BatonReceipt): string {
  return `${session.isLowerBound ? 'over' : 'about'} ${formatCompact(session.tokens)}`;
}

export function rulesHeld({ rules }: BatonReceipt): string {
  return rules.total === 0 ? 'no rules found' : `${formatCount(rules.included)} of ${plural(rules.total, 'rule')}`;
}

/** "about 70k → 2,950 tokens · 3 of 3 rules · 1 secret redacted". */
export function receiptLine(receipt: BatonReceipt): string {
  const secrets = receipt.secretsRedacted > 0 ? [`${plural(receipt.secretsRedacted, 'secret')} redacted`] : [];
  return [`${sessionSize(receipt)} → ${plural(receipt.tokens, 'token')}`, rulesHeld(receipt), ...secrets].join(' · ');
}

export function rulesWarning({ rules }: BatonReceipt): string | null {
  if (rules.budgetNeeded === null) return null;
  return `The rules alone do not fit: they need a budget of ${formatCount(rules.budgetNeeded)} tokens.`;
}
