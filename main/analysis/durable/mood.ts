import { anyOf, cue, opening } from '../text/cues.ts';
import { isImperative } from './clauses.ts';
import { PROHIBITION } from './rule-cues.ts';

// Most rules carry no "never" or "must". What marks them is that they speak of all cases and of no particular time.

/** Words that stretch a statement over every case. */
const UNIVERSAL = cue(`
  always, never, whenever, wherever, everywhere, throughout, across the, all the way, (?:every|each|any) ?time, every, each, (?<!not .*)anything
  by default, only, exclusively, strictly, consistently, at most, at least, no (?:more|longer|larger|bigger) than, or (?:less|fewer|newer|older)
  (?:in|on|for) (?:this|our|my) (?:repo|repository|codebase|code|team|shop|company|house|project|suite|org), (?:around|round) here, here[.!]?$
`);
const RECURRING = cue(
  '(?:before|after) (?:you|each|every|any|\\w+ing), when(?: you| \\w+ing), if you, per, at a time, as you go, for (?:all|any|new)',
);
const CONDITION = opening(
  'if, when, whenever, before, after, for (?:any|all|every|each|new|\\w+s), any(?:thing| ?time), every ?time, each time, in (?:our|this)',
);
const PLURAL_START =
  /^(?!(?:the|this|that|these|those|a|an|it|its|some|me|us|what|yes) )(?:\S+ ){0,3}?[a-z]+[^su\s']s(?: |[.!]?$)/;

const LASTING_REQUEST = opening(`
  keep(?! (?:going|at it|working|on|digging|looking|trying|it up)), stick (?:to|with), always, only, prefer, favou?r, treat, assume, default to
  preserve, retain, maintain, respect, follow, limit, restrict, confine, target, be (?:brief|concise|careful|terse|direct|sure|blunt), make sure, ensure
  (?:answer|reply|respond|speak|talk|write|explain)(?: to me| things| everything)? (?:in|like|as if), call me, address me, remember to, spare me
  (?:skip|drop|cut|lose) the (?:\\w+ )?(?:preamble|pleasantries|summar\\w+|recaps?|explanations?|apolog\\w+|emojis?), (?:work|commit|develop) (?:on|in|to|against|off)
  (?:match|mirror|copy) the (?:existing|surrounding)
`);
/** Requests that are met once, even when their object is "all" of something. */
const ONE_OFF = opening(
  'find, fix, read, look, see, go, try, investigate, search, list, remove, delete, rename, replace, convert, update, move, revert, check, review',
);
const MAKES = opening('add, create, build, make, implement, get, change, split, extract, refactor, migrate, port');
/** A rule with no verb: "tabs only", "one commit per change", "spaces, not tabs". */
const ELLIPTICAL = opening(`
  (?!(?:it|that|this|i|the|there) )(?:\\S+ ){1,5}(?:only|everywhere|throughout|always|max|please), (?:one|a single) (?:\\S+ ){1,3}(?:per|at a time)
  (?:max(?:imum)?|at most|minimum|at least) \\d+, (?:\\S+ ){1,4}for (?:all|every|everything|any)
`);

const OBLIGATION = anyOf('must, shall, should, (?:has|have|needs?|ought|supposed) to');
const STATE_VERBS = anyOf(`
  not, never, always, only, ever, stay, remain, keep, continue, still, match, follow, support, pass, work, live, use, run, build, compile, look, behave
  carry, fit, come, hold, comply, go (?:through|via|into), be (?:kept|able|in|under|below|at|\\w+ing|backwards?|\\w+(?:ible|able|ent|ant|al|ic|ive|less|-\\w+))
`);
const LASTING_OBLIGATION = cue(
  `${OBLIGATION} (?:all |also )?${STATE_VERBS}, may (?:not|never|only), can (?:never|only|not (?:ever|change|exceed|leave|go|grow|use|get|contain|depend))`,
);
const ANY_OBLIGATION = cue(`${OBLIGATION}, needs?, requires?, can not (?:be|have|contain|break)`);
const HABIT = cue(`
  (?:go|goes|going|belongs?|lives?|sits?) (?:in|into|under|on|to|through|via|next to|behind|at|inside|last|first), stays?, remains?, belongs?
  (?:gets?|are|is) (?:all )?(?:\\w+ed|run|written|built|sent|kept|put|done) (?:by|in|with|as|via|through|to|from|on|using|like|under|at|before|after)
  (?:is|are) (?:always|never|only), owned by, owns, maintained by, generated (?:by|from)
`);
const PARTICULAR = opening(`
  it, its, this, that, these, those, they, there, he, she, i, you, my, some, people, users, customers, things, now, then, here
  \\d+, two, three, four, five, several, many, sometimes, both, half, most, which, what, who, how, why, where, same, rest, not, like, as, with, to, for, of, or, at, even, still, too
`);
/** A supposition, or a question inside a request. */
const UNASSERTED =
  /^if\b.*\b(?:could|would)\b|\b(?:where|how|whether|which|what) (?:\S+ ){1,5}should\b|\bof (?:these|those)\b/;
const HAS_VERB = /^\S+(?: \S+){0,5} (?:is|are|has|have|gets?|go|goes|\w+[^su\s]s) \S|^(?:\S+ ){0,2}\w+[^su\s]s \w+ \S/;

/** A request that holds for every case, and not for the task at hand alone. */
export function isStandingRequest(plain: string): boolean {
  if (/ (?:where(?:ver)?|when(?:ever)?) (?:you can|possible)\b/.test(plain)) return true;
  const asked =
    /^(?:i (?:want|need|expect|would like) you to|you should(?: be)?|you are (?:meant|supposed|expected) to|let us) (.+)/.exec(
      plain,
    )?.[1];
  if (asked) return LASTING_REQUEST.test(asked) || /\b(?:always|never|every|each|before|after \w+s)\b/.test(asked);
  if (LASTING_REQUEST.test(plain) || ELLIPTICAL.test(plain)) return true;
  if (isImperative(plain)) return isGeneralRequest(plain);
  if (CONDITION.test(plain) && addressesAgent(plain)) return true;
  return /^you (?:must|are to|(?:should|can|may|will) (?:always|never|not|only)|(?:have|need) to always|only|always)/.test(
    plain,
  );
}

/** A statement of how things are done or have to be, whose wording marks it as general. */
export function isMarkedPractice(plain: string): boolean {
  if (UNASSERTED.test(plain)) return false;
  if (/^(?:\S+ ){0,4}we /.test(plain) && isOurPractice(plain.slice(plain.search(/\bwe /) + 3))) return true;
  if (/^(?:it|they|this|that|those|these) /.test(plain)) {
    return /\b(?:must|to|should) (?:not|never|always|stay|remain|keep|continue|(?:work|run|look \w+) (?:on|in|without|offline))\b|^(?:\S+ ){1,3}(?:stays?|remains?)\b|^this is an? \S+ (?:shop|house|repo|codebase|project)|^this (?:repo|repository|codebase|project|team) (?:uses|follows|has no|only|does not|targets)/.test(
      plain,
    );
  }
  if (PARTICULAR.test(plain)) return false;
  if (LASTING_OBLIGATION.test(plain) || /\bmust\b(?! (?:be (?:a|an|the|something)|have been)\b)/.test(plain))
    return true;
  if (/^(?:all(?! (?:good|done|right|set|\d))|every|each|any|anything|everything|whatever|new) /.test(plain)) {
    return (
      ANY_OBLIGATION.test(plain) ||
      HABIT.test(plain) ||
      (HAS_VERB.test(plain) && !/\b(?:works?|pass(?:es)?|green|fine|good)\b/.test(plain))
    );
  }
  if (PLURAL_START.test(plain) && (HABIT.test(plain) || ANY_OBLIGATION.test(plain))) return true;
  return (
    /\b(?:stays?|remains?|belongs?|goes (?:through|in|into|via))\b/.test(plain) ||
    (UNIVERSAL.test(plain) && HAS_VERB.test(plain))
  );
}

/** A present-tense statement about a whole class of things: "errors bubble up to the handler". */
export function isGenericStatement(plain: string): boolean {
  if (UNASSERTED.test(plain)) return false;
  if (
    PARTICULAR.test(plain) ||
    /^(?:a|an|we) |\b(?:is|are) (?:\w+ing|too|so|really|very|a bit|pretty|already)\b|\b(?:would|could|will)\b/.test(
      plain,
    )
  )
    return false;
  if (plain.startsWith('the ')) return HABIT.test(plain);
  return plain.split(' ').length >= 4 && (HABIT.test(plain) || (PLURAL_START.test(plain) && HAS_VERB.test(plain)));
}

/** An imperative with no particular object: "sort imports by path", and not "sort the imports". */
export function isAboutNoOneThing(plain: string): boolean {
  if (/\b(?:every|each(?! of))\b|\b(?:instead of|rather than) \w+ing\b/.test(plain)) return true;
  return (
    !ONE_OFF.test(plain) &&
    !MAKES.test(plain) &&
    !/^\S+ (?:\S+ )?(?:the|this|that|these|those|it|them|me|an?)\b/.test(plain)
  );
}

function isOurPractice(predicate: string): boolean {
  if (
    /^are (?:using|an? \S+ (?:shop|house|team)|(?:stuck|locked|pinned) (?:on|to)|not allowed|limited to)\b/.test(
      predicate,
    )
  )
    return true;
  if (/^(?:must|can not|can only|(?:have|need) to (?:stay|keep|remain|support|continue))\b/.test(predicate))
    return true;
  const verb = predicate.replace(/^(?:always|never|only|do not|generally|usually|all|still) /, '');
  if (
    /^(?:are|were|have|had|has|need|want|can|could|should|would|will|may|might|do$|did|know|think|see|get|got|just|also|now|then|already|\w+ed|spent|went|made|lost|found|saw|ran|built|took|wrote)\b/.test(
      verb,
    )
  )
    return false;
  return (
    verb.includes(' ') && (verb !== predicate || !(ONE_OFF.test(verb) || MAKES.test(verb)) || UNIVERSAL.test(verb))
  );
}

/** "Write comments in English" holds for all comments; "write the comment" is done once. */
function isGeneralRequest(plain: string): boolean {
  const object = plain.slice(plain.indexOf(' ') + 1);
  if (ONE_OFF.test(plain) || MAKES.test(plain)) {
    return /\b(?:always|never|whenever|(?:every|each) time|(?:for|with|after) (?:every|any|each new)|before (?:you|\w+ing)|when you|as you go)\b|^\w+ only\b/.test(
      plain,
    );
  }
  if (UNASSERTED.test(plain)) return false;
  if (UNIVERSAL.test(object) || RECURRING.test(object) || /^(?:all|everything|any|your) /.test(object)) return true;
  if (plain.startsWith('use '))
    return (
      !/^(?:that|this|it|whatever)\b/.test(object) &&
      (!/^(?:the|a|an) /.test(object) || /\bfor (?:\w+ )?\w+s\b/.test(object))
    );
  return (
    PLURAL_START.test(object) &&
    / (?:in|with|as|to|under|like|through|via|next|using|after|by|on|against|rather|instead) /.test(object)
  );
}

function addressesAgent(plain: string): boolean {
  if (
    /^if (?:yes|no|not|so|that|it(?! is not)|the (?:former|latter))\b|^(?:after|when) you are (?:done|finished)|^(?:if|when) i /.test(
      plain,
    )
  )
    return false;
  const main = plain
    .split(', ')
    .slice(1)
    .join(', ')
    .replace(/^(?:please|just|then) /, '');
  if (main !== '')
    return (
      isImperative(main) ||
      PROHIBITION.test(main) ||
      LASTING_REQUEST.test(main) ||
      /^(?:i want|we|you|it (?:is not|does not|stays|goes))\b/.test(main)
    );
  return /^\w+ you (?!(?:can|could|want|need (?:to|it)|are|have|get)\b)|\b(?:tell|ask|show|let|ping) me\b|\b(?:say so|stop and|just ask)\b/.test(
    plain,
  );
}
