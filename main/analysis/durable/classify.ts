import type { StatedKind } from '../../../shared/audit.ts';
import { withoutLeadIn } from '../text/wording.ts';
import { isImperative } from './clauses.ts';
import { isGenericStatement, isMarkedPractice, isStandingRequest } from './mood.ts';
import { foreignKind, isForeign } from './other-languages.ts';
import { isPlainRule, STANDING } from './rule-cues.ts';
import {
  AGENT_CHOICE,
  DATE,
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
  /** It stands where people describe their task or their trouble. */
  readonly describesTask: boolean;
}

/** A clause that does nothing but put off the one before it. */
export const ONLY_LATER =
  /^(?:(?:that|this|it) (?:is|can be) )?(?:for )?(?:later|tomorrow|next \w+|not (?:now|today|yet|urgent)|no rush|after(?: the)? \w+)(?: tho(?:ugh)?)?[.!]?$|^(?:等会儿?|回头|明天|以后|之后)再/;

export function kindOfUserClause({ text, plain, asked, foreign, describesTask }: ClauseInContext): StatedKind | null {
  const abroad = foreign && !asked ? foreignKind(plain) : null;
  // The cues below are English, and in another language they match only by chance.
  if (abroad || (foreign && isForeign(text))) return abroad;
  if (POLITE_REQUEST.test(plain)) return kindOfPoliteRequest(plain);
  if (asked || (QUESTION.test(plain) && !plain.startsWith('is that '))) return null;
  if (STANDING.test(plain)) return 'constraint';
  if (ONLY_LATER.test(plain)) return 'todo';
  if (/\bwhatever\b.*\byou (?:like|want)\b/.test(plain)) return null;
  if (LIFTING.test(plain) && !isPlainRule(plain)) return null;
  if (OPEN_WORK.test(plain) && !/^(?:never|no|always)\b|\byou will (?:need|want)\b/.test(plain)) return 'todo';
  if (REMARK.test(plain) && !isImperative(plain) && !/^(?:do not|never|if|we)\b/.test(plain)) return null;
  if (/\bleave\b/.test(plain) && DEFERRAL.test(plain)) return 'todo';
  if (isPlainRule(plain)) return 'constraint';
  if (DEFERRAL.test(plain) && (NEED.test(plain) || isImperative(plain))) return 'todo';
  if (USER_CHOICE.test(plain)) return 'decision';
  if (DEFERRAL.test(plain) && /^(?:we|i) /.test(plain) && !PAST.test(plain) && !/^(?:we are|i am)\b/.test(plain))
    return 'todo';
  if (isStandingRequest(plain) && !(PAST.test(plain) && !isImperative(plain))) return 'constraint';
  if (isImperative(plain)) return null;
  const obliges = /\b(?:must|should|ha(?:s|ve) to)\b/.test(plain);
  if (
    NEED.test(plain) &&
    /\b(?:too|as well|also)\b/.test(plain) &&
    !/^(?:i|it|you|that|this|every|each|all)\b|\b(?:stay|remain|keep|never)\b/.test(plain)
  )
    return 'todo';
  if (!obliges && (SYMPTOM.test(plain) || PAST.test(plain))) return null;
  if (
    !obliges &&
    (DATE.test(plain) || /\b(?:lives|sits|is) at\b/.test(plain)) &&
    statesValue(text, plain) &&
    !describesTask
  )
    return 'fact';
  if (
    isMarkedPractice(plain) &&
    !(describesTask && /\b(?:every|each) (?:\w+ )?(?:time|day|morning|night|run|hour|few)\b/.test(plain))
  )
    return 'constraint';
  if (statesValue(text, plain) && !(describesTask && !/\b(?:is|are)\b/.test(plain))) return 'fact';
  return !describesTask && isGenericStatement(plain) ? 'constraint' : null;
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

/** "Could you always…" sets a rule, and "can we keep…" settles a matter; any other such question asks for one thing. */
function kindOfPoliteRequest(plain: string): StatedKind | null {
  const request = withoutLeadIn(plain.replace(POLITE_REQUEST, ''));
  if (/^\w+ we (?:make it so \w+ )?(?:keep|stick)\b/.test(plain) && !STANDING.test(request)) return 'decision';
  return /^(?:not|always|never|keep(?:ing)?|stick(?:ing)?|avoiding|only)\b/.test(request) || isPlainRule(request)
    ? 'constraint'
    : null;
}
