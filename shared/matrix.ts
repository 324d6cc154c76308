import type { RuleTally } from './audit-views.ts';
import { formatCount, plural, UNKNOWN } from './format.ts';
import type { Claim, CompactionFacts } from './harnesses.ts';
import type { Anchors } from './pin.ts';

/** What the user's own sessions of a harness show. */
export interface OwnFigures {
  readonly compactedSessions: number;
  readonly compactions: number;
  /** Null until some compaction has been analysed. */
  readonly rules: RuleTally | null;
  /** Compacted sessions that `rules` leaves out, since they have not been analysed. */
  readonly sessionsNotAnalysed: number;
}

export interface MatrixEntry extends CompactionFacts {
  readonly id: string;
  readonly name: string;
  readonly anchorFiles: Anchors | null;
  /** Null where the user has no session of this harness. */
  readonly own: OwnFigures | null;
}

export interface Matrix {
  readonly harnesses: readonly MatrixEntry[];
}

export const ASPECTS = [
  ['trigger', 'Trigger'],
  ['mechanism', 'Mechanism'],
  ['survives', 'What survives'],
  ['dropped', 'What is dropped'],
  ['anchor', 'Durable anchor'],
] as const satisfies readonly (readonly [keyof CompactionFacts, string])[];

export const BASES = {
  observed: 'seen in a real store',
  documented: "in the maker's code or documentation",
  reported: 'only said by others',
} as const satisfies Record<Claim['basis'], string>;

export function describeSeen(own: OwnFigures | null): string {
  if (!own) return 'No sessions';
  return own.compactions > 0
    ? `${formatCount(own.compactions)} in ${plural(own.compactedSessions, 'session')}`
    : 'None recorded';
}

/** "50–75% (2 of 4, 1 unknown)": a rule whose fate is unknown widens the share to a range. */
export function describeSurvival(own: OwnFigures | null): string {
  if (!own || own.compactions === 0) return UNKNOWN;
  if (!own.rules) return 'Not analysed';
  const { kept, lost, unknown } = own.rules;
  const total = kept + lost + unknown;
  const rest = own.sessionsNotAnalysed > 0 ? `; ${plural(own.sessionsNotAnalysed, 'session')} not analysed` : '';
  if (total === 0) return `No rules found${rest}`;
  if (unknown === total) return `Unknown (${plural(total, 'rule')})${rest}`;
  const percent = (count: number): number => Math.round((100 * count) / total);
  const counted = `${formatCount(kept)} of ${formatCount(total)}`;
  if (unknown === 0) return `${percent(kept)}% (${counted})${rest}`;
  return `${percent(kept)}–${percent(kept + unknown)}% (${counted}, ${formatCount(unknown)} unknown)${rest}`;
}
