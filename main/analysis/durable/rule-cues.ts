import { cue, opening } from '../text/cues.ts';

/** Says outright that something holds beyond the task at hand. */
export const STANDING = cue(`
  from (?:now|here|this point|today) on(?:wards?)?, going forward, in (?:the )?future, henceforth, at all times, as a rule
  no matter what, whatever (?:you do|happens), under (?:no|any) circumstances?, no exceptions?, without exception, for the rest of
  (?:house|ground|hard|golden|team|standing|general|one|the|our|my) rules?(?= is| here| on| of|:|[.!]?$), ^rules?(?=:), next time
  (?:our|team|company|house|project) (?:policy|convention|style|standard), by convention, non-?negotiable, (?:policy|convention) (?:here )?is
  there is an? (?:\\S+ ){1,3}(?:policy|rule|convention), when in doubt, hard (?:requirement|limit|no), (?:never|not) ever, ever again
`);

/** The words that open a ban, as part of a pattern. */
export const NEGATIVE = '(?:do not|never|must not|no|avoid)(?: ever)?';

export const PROHIBITION = opening(`
  do not(?! (?:know|worry|think|see|understand|remember|care|get it|have|mind|forget|ask me why|really|recall|feel)\\b)
  never(?! ?mind| seen| heard| had| got| \\w+ed\\b), avoid, refrain, resist, (?:stop|quit|cease) \\w+ing, stop with, hands off, steer clear
  stay (?:away|out|off|clear|within|inside|in|on|under|below), try (?:not to|to (?:avoid|keep)), hold off, enough (?:with|of), go easy on
  no(?! (?:idea|clue|worries|problem|rush|hurry|luck|need|change|difference|dice|thanks|way|wait|i|we|it|that|this|the|you|not|errors?|longer|joy)\\b) \\S+
  (?:nothing|none|nobody|no one)(?: \\S+){0,6} (?:goes|gets|leaves|may|should|must|touches|is to|ever|without|unless|until|outside|newer|older|allowed|can|in|over|above)
  not (?:a single|one), go light on, let us not(?! get| worry| bother), zero \\w+, you (?:do not|never|may not|must not|are not to) (?!(?:need|have|know|understand|seem|see|listen|\\w+ed)\\b)\\w+, lay off
`);

const PROTECTED = cue(`
  off[ -]limits, out of (?:bounds|scope|the question), a no-no, a deal-?breaker, not (?:happening|changing|on the table), the norm, never changes?, hands[ -]off, (?:a )?no[ -]go, (?:not|never) (?:allowed|permitted|acceptable|an option|welcome|tolerated|ok)
  (?:is|are|as|stays?) (?:\\w+ly )?(?:read[ -]?only|frozen|sacred|untouchable|immutable|final|banned|forbidden|prohibited|mandatory|compulsory|required|taboo|a must|append-only|set in stone|locked|off the table|preferred|the (?:ceiling|floor|minimum|maximum|law|source of truth))
  (?:not|never) (?:ours|yours|mine|for you) to, (?:is|are) (?:not|never) to, (?:is|are) to (?:be|stay|remain), not up for
  (?:is|are) (?:my|our|\\w+'s) (?:job|call|responsibility|business|department|territory), (?:is|are) mine, i do the, (?:is|are) on me
  (?:leave|left)(?: \\S+){1,6} (?:alone|as is|as it is|as they are|untouched|to me|be|intact), (?:stays?|remains?)(?: \\S+){0,2} (?:as (?:is|it|they)|the same|put|untouched|unchanged|intact)
  (?:i|we) will (?:be the ones?|(?:\\S+ ){1,5}(?:myself|ourselves)), (?:i|we) (?!\\w+ed )(?:\\S+ ){1,5}(?:myself|ourselves)
  (?:does|do|will) not (?:permit|allow|accept|tolerate), forbids?, bans, mandates?, (?:is|are) (?:important|essential|critical|vital) (?:that|to|the|we|you), there (?:should|must|can) (?:be no|never|not), consider (?:it|them) [\\w-]+, (?:those|they) are out(?=[.!]?$)
  (?:gets?|will (?:be|get)) (?:rejected|bounced|refused|sent back|reverted), or nothing, (?:and )?nothing else(?![.)]*$), and (?:nothing|nowhere) (?:else|more), and only
`);

/** The user wants to be asked first. */
export const CONSENT = cue(`
  (?:ask|heads[ -]up|check with|check in|confirm with|consult|ping|tell|warn|show|notify|talk to|let me know|let me (?:see|review))(?: \\S+){0,8} (?:before|first|beforehand)
  (?:without|get|needs?|requires?|wait for|until|unless)(?: \\S+){0,2} (?:asking|checking|telling|approval|permission|sign[ -]?off|go[ -]ahead|confirmation|say-so|green light|(?:my|an) (?:ok(?:ay)?|yes|review))
  (?:unless|until|only (?:when|if|after)) i (?:\\w+ly )?(?:say|ask|tell|approve|confirm|give|have), run(?: \\S+){1,5} (?:by|past) me
  i (?:want|need|would like) to (?:see|review|approve|know|read|hear)(?: \\S+){0,6} (?:before|first), (?:go|goes|come|comes) (?:through|to|past) me
`);

const PREFERENCE = cue(`
  (?:i|we) (?:would |do |really |much |strongly |generally |probably )*(?:prefer|rather|hate|dislike|insist|expect you|can not stand|refuse)
  (?:i|we) (?:do not|never|will not) (?:ever )?(?:want|like|allow|accept|permit|merge|tolerate), (?:i|we) (?:would )?(?:only|always) want
  (?:i|we) (?:want|need|like|expect) (?:all|every|each|no|only|zero|everything|my), my preference, (?:i|we) care (?:\\w+ )?about, how i (?:want|like) it, i (?:need|have) to be able to, (?:i|we) can not (?:merge|review|accept|approve|afford|ship|use|have)(?! (?:this|that|it)\\b), standardi[sz]ed on, not a fan of, (?:hates|dislikes|insists on|prefers|frowns on), i like (?:to|it when), it helps (?:me )?(?:if|when), allergic to
  (?:i|we) (?:want|like|would like) \\w+s (?:\\w+ed|in|to|kept|written|short|small), i would appreciate, i (?:kindly )?(?:ask|request) (?:that|you)
  (?:i am|we are) not (?:\\w+ing)(?: \\S+){0,2} (?:any|another|more), i (?:do not|never) need (?:a|the|you to) (?:\\w+ )?(?:summary|recap|explanation|explain)
`);

/** "Never" and "always" open a command unless what follows is no bare verb, as in "never in my life". */
const COMMAND =
  /^(?:do not|never|always|avoid) (?!(?:in|a|an|the|so|again|been|would|thought|left|knew|\w*thing|\w+[^e]ed|\w+[^su]s(?=$| (?:on|at|in|the)\b)|bother|judge|blame|want|get me)\b)\S/;

/** The wording leaves no doubt that this is a standing rule, wherever it stands. */
export function isExplicitRule(plain: string): boolean {
  const commands = COMMAND.test(plain) && (PROHIBITION.test(plain) || plain.startsWith('always '));
  return (
    commands ||
    /^(?:i|we) never want /.test(plain) ||
    [STANDING, PROTECTED, CONSENT].some((pattern) => pattern.test(plain))
  );
}

/** It has the wording of a standing rule. */
export function isPlainRule(plain: string): boolean {
  return [STANDING, PROHIBITION, PROTECTED, CONSENT, PREFERENCE].some((pattern) => pattern.test(plain));
}
