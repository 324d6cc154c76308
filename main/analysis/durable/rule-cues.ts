import { anyOf, cue, opening } from '../text/cues.ts';
import { isImperative } from './clauses.ts';

/** Says outright that something holds beyond the task at hand. */
export const STANDING = cue(`
  from (?:now|here|this point) on(?:wards?)?, going forward, in (?:the )?future, henceforth, at all times, as a rule
  no matter what, under (?:no|any) circumstances?, no exceptions?, without exception, for the rest of, next time
  (?:house|ground|hard|golden|team|standing|general|one|the|our|my) rules?(?= is| here|:|$), ^rules?(?=:)
  (?:our|team|company|house|project) (?:policy|convention|style|standard), by convention, non-?negotiable
`);

const PROHIBITION = opening(`
  do not(?! (?:know|worry|think|see|understand|remember|care|get|have|mind|forget|ask me why|really|recall|feel)\\b)
  never(?! ?mind| seen| heard| had| got| \\w+ed\\b), avoid, refrain, (?:stop|quit) \\w+ing, stop with, hands off, steer clear
  stay (?:away|out|off|clear|within|inside|in|on|under), try (?:not to|to (?:avoid|keep)), hold off, enough with, under no
  no(?! (?:idea|clue|worries|problem|rush|luck|need|change|difference|dice|thanks|way|wait|i|we|it|that|this|the|you|not|errors?|longer)\\b) \\S+
  (?:nothing|none|nobody|no one)(?: \\S+){0,6} (?:goes|gets|leaves|may|should|must|touches|is to|ever|without|unless|until)
  let us not, zero \\w+
`);

const PROTECTED = cue(`
  off[ -]limits, out of (?:bounds|scope), hands[ -]off, (?:a )?no[ -]go, not (?:allowed|permitted|acceptable|an option|welcome)
  (?:is|are|as|stays?) (?:\\w+ly )?(?:read[ -]?only|frozen|sacred|untouchable|immutable|final|banned|forbidden|prohibited|mandatory|compulsory|required|taboo|a must|append-only|set in stone|fixed in stone|off the table)
  (?:not|never) (?:ours|yours|mine|for you) to, (?:is|are) (?:not|never) to, (?:is|are) to (?:be|stay|remain), not up for
  (?:is|are) (?:my|our) (?:job|call|responsibility|business), (?:is|are) mine, (?:leave|left)(?: \\S+){1,6} (?:alone|as is|as it is|as they are|untouched|to me|be)
  (?:i|we) will (?:be the ones?|(?:\\S+ ){1,5}(?:myself|ourselves)), (?:i|we) (?:\\S+ ){1,5}(?:myself|ourselves)
`);

const CONSENT = cue(`
  (?:ask|check with|check in with|confirm with|consult|ping|tell|warn|show|notify|talk to)(?: \\S+){0,6} (?:before|first|beforehand)
  (?:without|get|needs?|requires?|wait for|until|unless)(?: \\S+){0,2} (?:asking|checking|telling|approval|permission|sign-?off|go-ahead|confirmation|say-so|(?:my|an) ok(?:ay)?)
  (?:unless|until|only (?:when|if|after)) i (?:\\w+ly )?(?:say|ask|tell|approve|confirm|give|have), run(?: \\S+){1,3} (?:by|past) me
`);

const PREFERENCE = cue(`
  (?:i|we) (?:would |do |really |much |strongly |generally )*(?:prefer|rather|hate|dislike|insist|expect you|can not stand)
  (?:i|we) (?:do not|never) (?:ever )?(?:want|like|allow|accept|permit), (?:i|we) (?:would )?(?:only|always) want
  (?:i|we) (?:want|need|like|expect) (?:all|every|each|no|only|zero|everything|my), my preference, not a fan of
  (?:i|we) (?:want|like|would like) \\w+s (?:\\w+ed|in|to|kept|written|short|small), i would appreciate
`);

const HOUSE_PRACTICE = cue(`
  ^(?:(?:in|on|at|around) (?:\\S+ ){1,3})?we (?:always|never|only|do not(?! (?:know|have|need|see|get|care))|generally|usually|use|write|keep|follow|put|name|target|support|squash|require|avoid|do|stick|deploy|ship|commit|indent|log|store|pin|format|run)
  (?:we are|this is) an? \\S+ (?:shop|house|repo|codebase|team), around here, in (?:this|our) (?:repo|codebase|team|shop|company|house)
`);

const STATE_VERBS = anyOf(`
  not, never, always, only, ever, stay, remain, keep, continue, still, match, follow, support, pass, work, go, live, use, run
  carry, have, fit, come, hold, comply, include, start, end, be (?:kept|able|in|under|below|at|backwards?|\\w+(?:ible|able|ent|ant|al|ic|ive|less|-\\w+))
`);
const OBLIGATION = anyOf('must, shall, should, (?:has|have|needs?|ought|supposed) to');
const LASTING_OBLIGATION = cue(
  `${OBLIGATION} (?:all |also )?${STATE_VERBS}, may (?:not|never|only), can (?:never|only|not ever)`,
);
const ANY_OBLIGATION = cue(
  `${OBLIGATION}, needs?, requires?, can not (?:be|go|change|exceed|leave|have|contain|break)`,
);
const UNIVERSAL_SUBJECT = opening(
  'all(?! (?:good|done|right|set|of a)), every, each, any, anything, everything, whatever, new \\S+',
);
const UNIVERSAL = cue(`
  always, never, whenever, wherever, everywhere, throughout, (?:every|each|any) ?time, every, each, any(?:thing)?, per
  (?:before|after) (?:you |each |every |any |\\w+ing), when(?: you| \\w+ing), by default, if you, only
`);
const LASTING_REQUEST = opening(`
  keep(?! (?:going|at it|working|on|digging|looking|trying|it up)), stick (?:to|with), always, only, prefer, favou?r, treat, assume
  preserve, maintain, respect, follow, limit, restrict, target, be (?:brief|concise|careful|terse|direct|sure), make sure, ensure
  (?:answer|reply|respond|speak|talk|write)(?: to me)? in, call me, address me, remember to, spare me
  (?:skip|drop|cut|lose) the (?:\\w+ )?(?:preamble|pleasantries|summar\\w+|recaps?|explanations?|apolog\\w+|emojis?)
`);
const PLACEMENT = cue(`
  (?:go|goes|going|belongs?|lives?) (?:in|into|under|on|to|through|via|next to|behind|at), stays?, remains?, belongs?
  (?:is|are) (?:always|never|only), (?:gets?|are) (?:\\w+ed|run|written|built|sent|kept|put|done)
`);
const DEFINITE = opening(`
  it, its, this, that, these, those, they, there, he, she, i, we, you, my, some, a, an, people, users, customers, things, now, then
  sometimes, both, half, most, which, what, who
`);
const CONDITION = opening(
  'if, when, whenever, before, after, for (?:any|all|every|each|new), any(?:thing| ?time), every ?time',
);
const BARE_PLURAL =
  /^(?!(?:the|this|that|these|those|my|our|a|an|it|its|some|me|us) )(?:[a-z-]+ ){0,2}[a-z]+[^su\s]s(?: |$)/;
const ELLIPTICAL =
  /^(?!(?:it|that|this|i|the|there) )(?:\S+ ){1,4}only\b|^(?:one|a single) (?:\S+ ){1,3}(?:per|at a time)\b|^(?:max(?:imum)?|at most) \d/;

/** The wording leaves no doubt that this is a standing rule. */
export function isPlainRule(plain: string): boolean {
  return [STANDING, PROHIBITION, PROTECTED, CONSENT, PREFERENCE].some((pattern) => pattern.test(plain));
}

/** The mood and the generality of the clause make it a rule, provided that it reports no fault. */
export function readsAsRule(plain: string): boolean {
  if (LASTING_REQUEST.test(plain) || HOUSE_PRACTICE.test(plain) || ELLIPTICAL.test(plain)) return true;
  if (isImperative(plain)) return isGeneralRequest(plain);
  if (CONDITION.test(plain) && addressesAgent(plain)) return true;
  if (/^you (?:must|are to|should (?:always|never|not|only)|(?:have|need) to always|may not|do not get to)/.test(plain))
    return true;
  if (/^(?:we|it|they|this|that) /.test(plain))
    return (
      /\b(?:must|to|should) (?:not|never|always|stay|remain|keep|continue|support)\b/.test(plain) ||
      /^\w+ (?:stays?|remains?)\b/.test(plain)
    );
  if (DEFINITE.test(plain)) return false;
  if (LASTING_OBLIGATION.test(plain) || /\bmust\b(?! (?:be (?:a|an|the|something)|have been)\b)/.test(plain))
    return true;
  if (UNIVERSAL_SUBJECT.test(plain))
    return (
      ANY_OBLIGATION.test(plain) ||
      PLACEMENT.test(plain) ||
      /\b(?:gets?|uses?|takes?|carries|(?:is|are) in)\b/.test(plain)
    );
  if (BARE_PLURAL.test(plain))
    return PLACEMENT.test(plain) || ANY_OBLIGATION.test(plain) || /\b(?:use|follow|are in|start with)\b/.test(plain);
  return /\b(?:stays?|belongs?|is always|is only ever|goes (?:through|in|into))\b|\b(?:always|never|everywhere)[.!]?$/.test(
    plain,
  );
}

/** "Write comments in English" holds for all comments; "write the comment" is done once. */
function isGeneralRequest(plain: string): boolean {
  const object = plain.slice(plain.indexOf(' ') + 1);
  if (
    /^(?:find|fix|read|look|see|go|try|investigate|search|list|show|remove|delete|rename|replace|convert|update) /.test(
      plain,
    )
  ) {
    return /\b(?:always|never|whenever|(?:every|each) time|only|before (?:you|\w+ing))\b/.test(plain);
  }
  if (UNIVERSAL.test(object)) return true;
  if (plain.startsWith('use '))
    return !/^(?:the|that|this|it|a|an) /.test(object) || /\bfor (?:all|\w+s)\b/.test(object);
  return (
    !/^(?:add|create|build|make|implement|get|move) /.test(plain) &&
    BARE_PLURAL.test(object) &&
    / (?:in|with|as|to|under|like|through|next|using|after) /.test(object)
  );
}

function addressesAgent(plain: string): boolean {
  const main = plain
    .split(', ')
    .slice(1)
    .join(', ')
    .replace(/^(?:please|just|then) /, '');
  if (/^if (?:yes|no|not|so|that|it|the (?:former|latter))\b|^(?:after|when) you are (?:done|finished)/.test(plain))
    return false;
  if (main !== '') return isImperative(main) || PROHIBITION.test(main) || LASTING_REQUEST.test(main);
  return /^\w+ you (?!(?:can|could|want|need to|are|have|get)\b)|\b(?:tell|ask|show|let|ping) me\b/.test(plain);
}
