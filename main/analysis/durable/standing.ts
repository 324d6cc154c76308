import type { StatedKind } from '../../../shared/audit.ts';
import { holdsWork } from './holds.ts';
import { type Utterance, weighUtterance } from './kinds.ts';
import { isForeign } from './other-languages.ts';
import type { Point } from './points.ts';
import { isExplicitRule } from './rule-cues.ts';
import { ONCE, POLITE_REQUEST } from './statement-cues.ts';

/** Only a sure item is shown as definite. The others last as long as the agent does not take them up. */
export type Certainty = 'sure' | 'likely' | 'possible';

export interface Standing {
  readonly kind: StatedKind | null;
  readonly certainty: Certainty;
}

/** The chance that a point needs for each certainty. The lowest were chosen by cross-validation. */
const LEAST_CHANCE = {
  cued: { possible: 0.2, likely: 0.4, sure: 0.6 },
  uncued: { possible: 0.38, likely: 0.9, sure: 0.98 },
} as const;
const EXPLICIT_CHOICE =
  /^(?:let us (?:go with|use|stick)|(?:we|i) (?:will stick|(?:have )?(?:decided|chose))|(?:can|could) we)\b/;
const ONE_TOOL_FOR_ANOTHER = /^use [\w`.-]+ \(?(?:and )?not [\w`.-]+\)?[.!]?$/;

export function standingOf(utterance: Utterance & { readonly point: Point }): Standing {
  const standing = weighed(utterance);
  const isHold = utterance.speaker === 'user' && holdsWork(utterance.point.head.clause.plain);
  return isHold && standing.kind !== 'constraint' ? { kind: 'constraint', certainty: 'possible' } : standing;
}

function weighed(utterance: Utterance & { readonly point: Point }): Standing {
  const { cued, point, speaker } = utterance;
  if (cued && (speaker === 'agent' || isBeyondDoubt(point))) return { kind: cued, certainty: 'sure' };
  const { kind, chance } = weighUtterance(utterance);
  const least = LEAST_CHANCE[cued ? 'cued' : 'uncued'];
  if (chance < least.possible) return { kind: null, certainty: 'possible' };
  if (speaker === 'agent' || chance < least.likely) return { kind, certainty: 'possible' };
  return { kind, certainty: chance < least.sure ? 'likely' : 'sure' };
}

/** What is said outright is an item whatever the weights make of its setting. */
function isBeyondDoubt({ kind, head: { clause, isListed, context } }: Point): boolean {
  if (isListed) return true;
  if (kind === 'decision') return EXPLICIT_CHOICE.test(clause.plain);
  const request = clause.plain.replace(POLITE_REQUEST, '');
  return (
    kind === 'constraint' &&
    !(context.foreign && isForeign(context.text)) &&
    (isExplicitRule(request) || ONE_TOOL_FOR_ANOTHER.test(request)) &&
    !ONCE.test(request)
  );
}
