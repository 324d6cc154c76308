import type { Phase } from '../../../shared/requirements.ts';
import { isImperative } from '../durable/clauses.ts';
import { PROHIBITION } from '../durable/rule-cues.ts';
import { QUESTION, SYMPTOM } from '../durable/statement-cues.ts';
import {
  ALWAYS_IN_USE,
  ASKING,
  AUTOMATIC_CHECK,
  CHANGING,
  IN_USE,
  INTEREST,
  INVESTIGATION,
  RESTRAINT,
  TRYING,
  VERIFICATION,
  WANTS_ANSWER,
  WISH,
} from './cues.ts';

const CONDITION = /^(?:if|when|whenever|once|before|after|for|in|on|while|until) [^,]+, /;

/** Plain wording from the verb that is asked for. */
export function coreOf(plain: string): string {
  return plain.replace(ASKING, '').replace(CONDITION, '').replace(ASKING, '');
}

export function isCommand(core: string): boolean {
  return isImperative(core.replace(/[.!?]+$/, ''));
}

/** Null for a clause that asks for nothing. `isListed`: it opens an item of a list, which needs no verb to ask. */
export function phaseOf(plain: string, isListed: boolean): Phase | null {
  const core = coreOf(plain);
  if (PROHIBITION.test(core)) return 'verify';
  if (INTEREST.test(core)) return CHANGING.test(core.replace(INTEREST, '').trim()) ? 'implement' : 'investigate';
  const isAsked = isCommand(core) || WISH.test(plain);
  if (!isAsked && (QUESTION.test(core) || SYMPTOM.test(core))) return 'investigate';
  if (!isAsked && !isListed) return null;
  if (AUTOMATIC_CHECK.test(core)) return 'check';
  if (ALWAYS_IN_USE.test(core) || (TRYING.test(core) && IN_USE.test(plain))) return 'validate';
  if (INVESTIGATION.test(core) || WANTS_ANSWER.test(core)) return 'investigate';
  return VERIFICATION.test(core) || RESTRAINT.test(core) ? 'verify' : 'implement';
}
