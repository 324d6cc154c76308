import { createHash } from 'node:crypto';
import type { Place } from '../../shared/audit.ts';
import type { BatonCategory } from '../../shared/baton.ts';

/** Something that a baton could hold. */
export interface Candidate {
  readonly category: BatonCategory;
  /** Names it within its category, so that a switch stays with it while the session grows. */
  readonly key: string;
  readonly label: string;
  /** Markdown. */
  readonly text: string;
  /** Takes the place of `text` where that does not fit. */
  readonly shorter?: string;
  /** Where in the history it comes from, which gives its age. */
  readonly place: Place | null;
  /** From 0 to 1: how surely it still holds. Default: 1. */
  readonly holds?: number;
  /** Ids of the candidates whose words it repeats. It is switched off with any of them, unless it is switched on. */
  readonly repeats?: readonly string[];
}

export function candidateId({ category, key }: Pick<Candidate, 'category' | 'key'>): string {
  return `${category}-${createHash('sha256').update(key).digest('hex').slice(0, 12)}`;
}
