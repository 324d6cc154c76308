import { type AuditItem, type CompactionReport, type DropReport, isLost, type Marks, type Verdict } from './audit.ts';

/** One correction by the user: an item to leave out, or a sentence to treat as a rule. */
export interface Mark {
  readonly kind: 'dismissed' | 'rule';
  readonly itemId: string;
  readonly text: string;
}

export function asMarks(marks: readonly Mark[]): Marks {
  return {
    dismissed: marks.filter(({ kind }) => kind === 'dismissed').map(({ itemId }) => itemId),
    rules: marks.filter(({ kind }) => kind === 'rule').map(({ text }) => text),
  };
}

export type VerdictCounts = Readonly<Record<Verdict, number>>;

export function countVerdicts(items: readonly AuditItem[]): VerdictCounts {
  const counts = { kept: 0, altered: 0, dropped: 0, unknown: 0 };
  for (const { verdict } of items) counts[verdict] += 1;
  return counts;
}

/** What the analysis has to say about single events, by their `seq`. */
export interface TimelineNotes {
  readonly verdicts: Readonly<Record<number, VerdictCounts>>;
  readonly breaches: Readonly<Record<number, { readonly rule: AuditItem; readonly compaction: number }>>;
  /** The command that an edit failed before it was undone. */
  readonly reverted: Readonly<Record<number, string>>;
}

/** Each rule counts once, however many compactions it met, by the worst that happened to it. */
export interface RuleTally {
  readonly kept: number;
  readonly lost: number;
  readonly unknown: number;
}

/** A guess is not counted as a rule. */
export function isRule({ kind, inferred }: AuditItem): boolean {
  return kind === 'constraint' && !inferred;
}

/** Those that still stand, and so can be pinned. */
export function lostRulesOf({ items }: CompactionReport): AuditItem[] {
  return items.filter((item) => isRule(item) && isLost(item) && !item.ended);
}

export function tallyRules({ compactions }: DropReport): RuleTally {
  const rules = compactions.flatMap(({ items }) => items.filter(isRule));
  const count = (some: readonly AuditItem[]): number => new Set(some.map(({ id }) => id)).size;
  const lost = count(rules.filter(isLost));
  const notKept = count(rules.filter(({ verdict }) => verdict !== 'kept'));
  return { kept: count(rules) - notKept, lost, unknown: notKept - lost };
}
