import type { StatedKind } from '../../../shared/audit.ts';
import { withoutLeadIn } from '../text/wording.ts';
import { isImperative } from './clauses.ts';
import { foreignKind } from './other-languages.ts';
import { isPlainRule, readsAsRule, STANDING } from './rule-cues.ts';
import {
  AGENT_CHOICE,
  DEFERRAL,
  LIFTING,
  NEED,
  OPEN_WORK,
  PAST,
  POLITE_REQUEST,
  QUESTION,
  REMARK,
  SYMPTOM,
  statesValue,
  USER_CHOICE,
} from './statement-cues.ts';

export interface ClauseInContext {
  readonly text: string;
  readonly plain: string;
  /** Its sentence ends in a question mark. */
  readonly asked: boolean;
  /** Its message is not in English. */
  readonly foreign: boolean;
}

export function kindOfUserClause({ text, plain, asked, foreign }: ClauseInContext): StatedKind | null {
  const abroad = foreign && !asked ? foreignKind(plain) : null;
  if (abroad) return abroad;
  if (POLITE_REQUEST.test(plain))
    return isRuleAskedFor(withoutLeadIn(plain.replace(POLITE_REQUEST, ''))) ? 'constraint' : null;
  if (asked || QUESTION.test(plain)) return null;
  if (STANDING.test(plain)) return 'constraint';
  if (LIFTING.test(plain) && !isPlainRule(plain)) return null;
  if (OPEN_WORK.test(plain) && !/^(?:which|never|no|always)\b|\byou will (?:need|want)\b/.test(plain)) return 'todo';
  if (REMARK.test(plain) && !isImperative(plain) && !/^(?:do not|never|if)\b/.test(plain)) return null;
  if (isPlainRule(plain)) return 'constraint';
  if (DEFERRAL.test(plain) && (NEED.test(plain) || isImperative(plain))) return 'todo';
  if (USER_CHOICE.test(plain)) return 'decision';
  const reportsFault = SYMPTOM.test(plain) || PAST.test(plain);
  const commands = isImperative(plain) || /^(?:if|when|always|only)\b|\b(?:must|should|ha(?:s|ve) to)\b/.test(plain);
  if ((commands || !reportsFault) && readsAsRule(plain)) return 'constraint';
  return !reportsFault && !isImperative(plain) && statesValue(text, plain) ? 'fact' : null;
}

/** An agent sets no rules and supplies no facts; only its explicit choices and leftovers count. */
export function kindOfAgentClause({ plain, asked, foreign }: ClauseInContext): StatedKind | null {
  if (asked) return null;
  if (foreign && foreignKind(plain) === 'decision') return 'decision';
  if (AGENT_CHOICE.test(plain)) return 'decision';
  return AGENT_LEFTOVER.test(plain) ? 'todo' : null;
}

export const AGENT_LEFTOVER =
  /^(?:the )?(?:next steps?|next|remaining(?: work)?|todo|still to do|left to do)(?::| is) \S|\bstill (?:needs?|ha(?:ve|s) to|to be)\b|\b(?:remains? to be|yet to be|left to do|(?:is|are) still (?:open|outstanding|missing))\b|^i have not (?:yet \w+|\w+ .* yet)/;

function isRuleAskedFor(request: string): boolean {
  return (
    STANDING.test(request) ||
    /^(?:not|always|never|stop \w+ing|avoid|keep|stick|only)\b/.test(request) ||
    isPlainRule(request)
  );
}
