import { anyOf, cue, opening } from '../text/cues.ts';

export const QUESTION = opening(`
  (?:what|why|how|where|who|which|when) (?:asked|told|is|are|was|were|do|does|did|can|could|would|should|about|the hell|come|many|much|else)
  (?:is|are|was|were|does|did|can|could|would|should|will|shall) (?:not )?(?:you|we|i|it|this|that|there|the|they), do (?:you|we|i), any idea
`);
export const POLITE_REQUEST =
  /^(?:(?:can|could|would|will) (?:you|we)|(?:any chance|is it possible|it would be \w+ if) (?:that )?you (?:could|can|would)) (?:please |kindly |also |just |maybe |mind |try to )*(?:make it so (?:that )?(?:we|you) )?/;

/** The speaker's own state of mind, a guess, or somebody else's words. */
export const REMARK = cue(`
  i (?:do not|did not|can not|never) (?:really |even |quite |fully )?(?:know|understand|see|get|think|remember|recall|tell|figure|mind|care|have|believe)
  not sure, no idea, i (?:wonder|guess|suppose|feel|assume|would assume|thought|suspect|hope|keep|would think), (?:maybe|perhaps|probably)(?! (?:do not|avoid|keep|rather|prefer|best)), might
  (?:docs?|readme|page|comment|log|message|error|warning|banner|guide|manual|article|post|ticket|tooltip|it|linter|he|she|they|report|sign|output|wiki|notes?) (?:\\w+ly )?(?:says?|said|claims?|reads|warns?)
  used to, (?:always|keeps?) (?:says?|saying|tells?|telling), should (?:not |never )?have (?:been|\\w+ed|put|known|done|said|thought), (?:once )?told me, (?:was|were) told, according to, on my (?:machine|laptop|end), ^(?:nobody|no one) (?:ever|really) \\w+s, must be (?:joking|kidding), should (?:\\w+ ){1,2}now, never (?:wrote|ran|had|saw|made|did|took|knew), (?:every|each) time i, do not worry, pass(?:es)? (?:here|now|for me)
  (?:always|never) (?:\\w+ly )?(?:pass|work|finish|load|happen|fail|seem|end|arrive|fire|complain|forget|bother|learn)(?:e?s|ed)?, i (?:always|never) (?:forget|\\w+ed|liked?|mix|get), looks? (?:like|good|fine|great|right), seems?, sounds?
`);

export const HEARSAY = cue('says?, said, told, swears?, reckons?, claims?, thinks?, reads, pasted, heard');
/** "They never answer" describes, where "we never deploy" and "keys are never logged" prescribe. */
export const HABIT_OF_SOMEONE =
  /^(?!(?:\S+ )*(?:we|you|is|are|must|should|can|may|to|be|gets?|and|but|so|please) (?:\w+ly )?(?:always|never))(?:\S+ ){1,4}(?:always|never) \w/;
export const ONCE = cue('this once, this time, this one time, for a (?:minute|second|sec)');

/** The clause tells of a fault. */
export const SYMPTOM = cue(`
  fail(?:s|ed|ing)?, crash(?:es|ed|ing)?, broken?, breaks, hangs?, hanging, freezes, throws?, throwing, leak(?:s|ing), slow(?:er)?, flaky, wrong
  stuck, blank, weird, lost, twice, off by, times? out, timing out, timed out, dies, red, garbled, nan, dropped, duplicated, again
  (?:does|do|did|is|are|will) not (?:do anything|work|load|show|start|compile|build|render|update|fire|open|run|appear|match)\\w*
  (?<!(?:is|are|be|and) )(?:never|always|only) (?:\\w+[^su\\s]s|\\w+ed), keeps? \\w+ing, does nothing, shows?, returns? (?:an? )?(?:\\d+|null|nothing|empty), ugly, mess, takes (?:\\w+ )?(?:\\d\\S*|forever|ages), (?:am|are|is) (?:getting|seeing), i (?:get|see|got)
`);
export const PAST = cue(`
  was, were, had, did, ago, yesterday, last (?:time|week|night|month|year|sprint|quarter), this morning
  ^(?:i|we|you|it|they|that|he|she|someone) (?:have |just |already |also )*(?:\\w+[^e\\s]ed|spent|got|saw|ran|went|took|made|wrote|found|put|said|told)
`);

const UNDONE = anyOf(
  'missing, open, outstanding, pending, unfinished, undone, unwritten, untested, to ?do, to be \\w+, left, a stub, owed',
);
/** Work is named and put off. */
export const OPEN_WORK = cue(`
  still (?:needs?|ha(?:ve|s) to|owes?|wants?|requires?|lacks?|must|uses|points|relies|gotta|going to|got to|to (?:do|come|be|write)|ha(?:ve|s) no|on the), (?:is|are) still ${UNDONE}, ^still ${UNDONE}
  (?:is|are|remains?) (?:outstanding|pending|unfinished|unwritten), (?:have|has|is|are) yet to, not yet, remains? to, left to do
  (?:have|has|is|are) not (?:\\S+ ){1,9}yet, (?:nobody|no one) has (?:\\S+ ){1,9}yet, to-?dos?(?=:| is| for), (?:on|to) (?:the|your|my|our) (?:to-?do |task )?(?:list|backlog|wish ?list|roadmap|agenda), ha(?:ve|s) (?:still|also) to, (?:have|has) not (?:even )?(?:started|begun|touched|got(?:ten)? (?:a?round )?to), would be (?:nice|good) (?:to|once|after|later), (?:is|are) (?:missing|unfinished|not done|half[ -]\\w+|left(?=[.!]?$)), (?:the last|the only|one) thing left, (?:the )?next (?:pr|pass|round|release)
  next (?:steps?|tasks?|job|up|thing|piece|item), (?:is|are|comes?) (?:the )?next, ^next(?=:), up next, (?:a )?tomorrow(?:'s)? (?:thing|problem|job), (?:for|until|till) (?:later|tomorrow|next \\w+|another (?:day|time))
  follow[ -]?up, at some point, eventually, down the (?:line|road), can wait, remind me, do not (?:let me )?forget, come back to, circle back
  (?:will|would) (?:also |still )?(?:need|have to|want), park(?:ed)?, (?:another|a separate|a later) (?:pr|day|session|ticket), ^remaining(?=:| work)
  (?:someone|somebody) (?:needs|has|should), (?:also|then) (?:needs?|ha(?:ve|s) to), (?:needs?|wants) (?!(?:some|any|no|every)thing)\\w+ing, at some (?:stage|time), never got (?:a?round )?to, on the horizon, in the pipeline, awaits?, (?:we|i) (?:must|should|need to|have to|ought to) (?:also|\\w+ also), ^after(?:wards?)?\\W+we, still (?:ahead|waiting|unhandled), (?:want|like|need|plan) to \\w+(?: \\S+){0,3} next, not (?:been )?(?:started|done|written|implemented), (?:we|i) (?:also )?owe, i also (?:want|need|have|plan) to, on my (?:plate|radar), sooner or later, one day, could (?:do with|use) a, open (?:item|task|point), loose end
`);
export const DEFERRAL = cue(`
  later(?: on)?, tomorrow, in a (?:bit|while), another time, afterwards?, after (?:that|this|lunch|standup|the (?:meeting|weekend|release|demo)), next (?:week|sprint|session|month), not (?:right )?(?:now|today), some ?day
  before (?:we|the) (?:\\w+ )?(?:ship|release|merge|launch|go live|demo|deploy), once (?:this|that|we|the|it), when (?:we|you) (?:get|have) (?:a|the|time)
`);
export const DATE = cue(`
  (?:mon|tues|wednes|thurs|fri|satur|sun)day, january, february, march, april, june, july, august, september, october, november, december
`);
export const NEED = cue('needs?, ha(?:ve|s) to, should, must, want, will, let us, can (?:be|come), ought to');

export const USER_CHOICE = cue(`
  (?:go|going|went) (?:with|for), let us (?:use|do|take|keep|stick|stay|switch|pick|try|make it), (?:we|i) will (?:use|take|stick|stay|keep|go)
  (?:we|i) (?:have )?(?:decided|chose|picked|settled|agreed|opted), ^(?:\\S+ ){1,4}(?:then|is fine|sounds good|works for me|will do)[.!]?$, (?:we are|i am) (?:staying|sticking|keeping|switching|moving to|not (?:switching|moving|migrating))
  ^(?:switch|move over) to, it is[.!]?$, ^option \\w+, ^(?:do )?the (?:first|second|third|latter|former), decision(?=:| is), final answer, wins
  ^(?:\\S+ ){1,3}over \\S+[.!]?$
`);
export const AGENT_CHOICE = cue(`
  (?:i|we) (?:have |had )?(?:decided|chose|chosen|picked|opted|settled on|went (?:with|for)|gone (?:with|for)), ^(?:decided|chose|opted|went with|going with|settled on)
  (?:i am|we are) (?:going (?:with|for)|choosing|opting|sticking with|staying (?:on|with)), (?:i|we) will (?:go (?:with|for)|stick with), we will use
  ^(?:i|we) (?:will|am|have) \\w+(?: \\S+){1,10} (?:rather than|instead of), ^(?:i|we) \\w+ed(?: \\S+){1,10} rather than
  ^(?:i am|we are) keeping, ^(?:for (?:\\S+ ){1,4})?i am using(?: \\S+){1,4} not
  ^decision(?=:), (?:is|was) the (?:better|best|right|safer|simpler|cleaner) (?:fit|choice|option|approach|call|one|way), my (?:choice|pick) is, would be overkill, so (?:i (?:did|used|took)|that is what i), (?:i|we) (?:ruled out|rejected|landed on), let us go with
  (?:i|we) (?:will |am |have )?(?:us(?:e|ed|ing)|kept|keep(?:ing)?|stor(?:e|ed|ing)|put|built|made|wrote|implemented|did|modell?ed|placed)(?: \\S+){1,12} (?:rather than|instead of)
  ^(?:for (?:\\S+ ){1,4})?(?:i|we) (?!(?:do|did|can|could|see|think|need|mean|said|should|was|were|found|(?:am|have|will) not)\\b)(?:\\S+ ){2,14}(?:rather than|instead of|as opposed to|in (?:favou?r|place) of|in preference to)
  ^(?:rather than|instead of) (?:\\S+ ){1,10}(?:i|we), (?:is|are) (?:the way to go|my (?:pick|choice)), (?:is|was) the \\w+ (?:choice|fit), (?:makes?|made) more sense than
  (?:seem(?:s|ed)|is|are) (?:a )?(?:better|simpler|safer|cleaner)(?: \\w+)? than
`);
/** "I used A, not B" is parted at its comma, so this is looked for in the whole sentence. */
export const AGENT_CONTRAST =
  /^(?:i|we) (?!(?:do|did|can|could|see|think|need|mean|meant|said|should|was|were|found)\b)(?:(?!not\b)\S+ ){1,10}\S+, not \S/;
/** One way is set against another. */
export const CONTRAST = new RegExp(
  `, not |${cue('rather than, instead, in (?:place|favou?r) of, in preference to, as opposed to, and not, over (?![\\d,]+ )\\S+, and (?:left|skipped), without \\w+ing, with no').source}`,
);
export const REASONED = cue('because, since, so that, as (?:the|it|a|an|they|there|\\w+s), would (?:have|be|only|not)');
export const UNDONE_WORK = cue(
  'yet, still, so far, for now, (?:have|has) not, un(?:touch|fix|test|handl|finish|address|resolv)ed, the same (?:\\w+ )?(?:fix|problem|bug|change|treatment|issue)',
);
export const DENIES = cue('(?:do|does|can|will|may|shall) not, never, nobody, no one, nothing');
/** A reply that lays out alternatives, so that the answer to it is a choice. */
export const OFFER = cue(`
  either, options?, alternative(?:ly|s)?, (?:two|three) (?:ways|approaches|choices|routes), which (?:do|would|one)
  (?:can|could|would|should|shall|want)(?: \\S+){1,30} or, or(?: \\S+){1,12} (?:would|could|will), as would, or (?:we|i) (?:can|could), so would
`);

const ASSERTS = cue(`
  is, are, will be, lives?, sits?, runs?, listens?, starts?, begins?, ends?, closes?, opens?, expires?, accepts?, allows?, has, have
  uses?, called, named, due, at, on, as \\S*\\d\\S*, \\w+[^su\\s]s (?:at|on|to|in|is|the|\\d\\S*), max(?:imum)?
`);
const VALUE = new RegExp(
  anyOf(`
    \\d, \\w[_/@]\\w, \\w\\.[a-z]{2}, (?:^|\\s)(?:[~.]?/|[.!$])\\w, #\\w, [\`"“], [a-z][A-Z], \\b(?:is|are|called|named|as|in|on|at) (?:[A-Z]|\\w+-\\w+)
    \\b(?:[Mm]on|[Tt]ues|[Ww]ednes|[Tt]hurs|[Ff]ri|[Ss]atur|[Ss]un)day, \\b(?:called|named) \\w, \\b(?:noon|midnight), \\bof [A-Z]
  `),
);

/** The clause gives something a value: a port, a path, a date. */
export function statesValue(text: string, plain: string): boolean {
  if (/^(?:i|you|it|this|that|they|there|here|now|then|if|when|which|so|not|can|could|an?)\b/.test(plain)) return false;
  if (
    /\b(?:is|are) (?:not|still|a bit|too|so|really|\w+ing(?! to be| (?:\w+ )?(?:as|on|at) ))(?![\w-])|\b(?:should|would|could)\b(?!.* is )/.test(
      plain,
    )
  )
    return false;
  // A name in the subject alone is what is talked about, and no value.
  const predicate = text.replace(/^\S+/, '');
  return VALUE.test(predicate) && (ASSERTS.test(plain) || /^[\w ]{2,30}(?::| =) \S+(?: \S+)?$|^\w+'s \S/.test(plain));
}

/** The message asks for something to be put right, so what it states before that is the trouble. */
export const CALL_FOR_HELP = cue(`
  (?:can|could|would) (?:you|we)(?! (?:please )?(?:not|always|keep|avoid|stop)), ^(?:\\w+ )?why, what is (?:wrong|going on), any ideas?, ^(?:please )?(?:fix|find|help|investigate|debug|look|figure)
`);

/** The user takes back something said before. */
export const LIFTING = cue(`
  go ahead, feel free, th(?:at|is) is (?:fine|ok|okay|allowed), (?<!(?:where|wherever|when|if|as) )you (?:can|may)(?! not| never| only), (?:you are|is|are) (?:now )?(?:free|allowed|fair game|unfrozen|unlocked|lifted), (?:change|edit|touch|use|do) what(?:ever)? you (?:need|like|want|have to), you win, ^\\w+ away(?=[.!]?$), forget it, (?:is|are) (?:open|fine|ok|okay|allowed) then
  (?:is|are) (?:fine|ok|okay|welcome|good|back) (?:now|to|after all|again), now (?:you can|go|please), (?:forget|ignore|disregard|scratch|scrap) (?:that|what i|about|my|the (?:\\S+ ){0,3}(?:rule|restriction|thing|limit))
  never ?mind, no longer (?:appl\\w+|need\\w*|matters?|holds?), (?:do|does) not (?:\\S+ ){1,6}any ?more, i take (?:that|it) back, changed my mind, after all
  (?:lift|lifting|drop|dropping|relax|relaxing) (?:the|that|my) (?:\\S+ ){0,3}(?:rule|restriction|ban|freeze), no need (?:to|for), on second thought, (?:is|are) (?:over|off|back on|open again|no longer (?!allowed|permitted|free|fine|ok|welcome|acceptable|fair game)\\w+), all yours, green light, you have my
`);

/** Work is reported as finished. */
export const FINISHED = cue(`
  done, finished, completed?, in place, now, is in, are in, taken care of, wrote, written, built, made, ran
  (?:add|fix|implement|updat|creat|remov|delet|renam|mov|migrat|merg|handl|resolv|replac|convert|document|bump|clean|wir|cover|appli|land|sort|finish|switch|extend|refactor)ed
`);
export const UNFINISHED = cue(
  'not, never, no, yet, still, will, next, later, todo, remaining, neither, nothing, list, noted, once, after, before, until',
);

export const RULE_HEADING = cue(
  'rules?, constraints?, conventions?, preferences?, guidelines?, guardrails?, non-negotiables?, expectations?, restrictions?, standing',
);
export const TODO_HEADING = cue(
  'to-?dos?, to do, later, remaining, pending, outstanding, next, follow[ -]?ups?, backlog, open, left, not (?:yet )?done, still',
);
export const DECISION_HEADING = cue('decisions?, decided');
