import { anyOf, cue, opening } from '../text/cues.ts';

/** What stands between the start of a clause and the verb that it asks for. */
export const ASKING = new RegExp(
  `^(?:${anyOf(`
    (?:can|could|would|will) (?:you|we|someone), any chance (?:that )?you (?:could|can), (?:i|we) (?:\\w+ly |also |still |just )?(?:want|need|would like|would love)(?: you)? to
    it would be \\w+ (?:to|if (?:you|we) (?:could|can)), (?:i think |i guess )?(?:you|we) (?:\\w+ly |also |still )?(?:should|must|have to|ought to|need to|will need to|could|might want to|can)
    needs? to, have to, want to, let us, (?:do not forget|remember|be sure|make sure|feel free) to, go ahead and, go and, try (?:to|and), help me(?: to)?
    (?:once|when|after) (?:that|this|it|you|everything|all that) (?:(?:is|are) (?:all )?(?:done|finished|in|fixed|working|merged)|works), after that, before that, afterwards
    while you are (?:at it|in there|there), if you (?:can|have time|get a chance), at some point, at the end
    then, next, now, first(?:ly| of all)?, second(?:ly)?, third(?:ly)?, finally, last(?:ly)?, also, and, but, so, maybe, probably, perhaps, please, just, \\w+ly
  `)}[, ]+)+`,
);

/** Names a thing that is wanted, with no verb of its own. */
export const WISH = cue(`
  (?:i|we) (?:\\w+ly |also |still |just )?(?:want|need|would like|would love)(?! to say), would be (?:nice|great|good|better|cool|useful|handy)
  (?:should|must|ought to|has to|have to|needs?|supposed to)(?! (?:have been|be (?:fine|easy|simple|quick|ok|enough)|not take|do(?: it| the trick)?[.!]?$)), is missing, are missing, todo
`);

/** Says what the user wants to learn about. What follows can still be a change, as in "interested in adding". */
export const INTEREST = opening(`
  (?:i am|we are|(?:i|we) would be) (?:\\w+ly |also |very |more |most |just )*(?:interested in|interested to|curious(?: about)?)
`);
export const CHANGING = opening(`
  adding, building, changing, creating, fixing, implementing, making, migrating, moving, refactoring, removing, renaming
  replacing, rewriting, supporting, switching, upgrading
`);

/** It is met by an answer, and changes nothing. */
export const WANTS_ANSWER = opening(`
  know, why, learn, hear, tell me, let me know, show me(?! (?:a |some )?screenshots?), describe(?!.* in (?:the )?(?:readme|docs)), summari[sz]e, suggest, recommend
  (?:give me|(?:i|we) (?:\\w+ly |also |just )?(?:want|need|would like|would love)) (?:your|an?|some) (?:\\w+ )?(?:opinions?|thoughts|feedback|advice|explanation|assessment|recommendations?)(?=$|[.!?,]| (?:on|of|about|for) )
`);

export const INVESTIGATION = opening(`
  investigate, find(?! and), figure, work out, look (?:into|at|for|through|up|over), (?:take|have) a look, dig, debug, diagnose, understand, research, explore
  study, read, analy[sz]e, examine, inspect, audit, profile, reproduce, trace, track down, bisect, identify, locate, determine, evaluate, search, explain
  plan, propose, (?:do|give|make|provide|write|come up with)(?: me)?(?: with)? an? (?:\\w+ )?(?:plan|analysis|overview|investigation|proposal)
  decide, think, compare, measure, (?:check|see|tell me) (?:why|what|where|how|which|who|when|whether|if), check (?:the|our) (?:\\w+ )?(?:logs?|docs|history)
`);

export const VERIFICATION = opening(`
  verify, confirm, make sure, ensure, double[ -]check, recheck, check(?! out| in\\b), review, prove, validate (?:that|it), test, sanity[ -]check, spot[ -]check, see that
`);

const CHECKS = anyOf(`
  tests?, test (?:suite|cases?), specs?, suite, e2e, coverage, lint(?:er|ers|ing)?, type[ -]?check(?:s|er|ing)?, ci, benchmarks?, formatter
  tsc, eslint, biome, prettier, pytest, jest, vitest, playwright, cypress, mypy, ruff, clippy, rspec, rubocop, phpunit, valgrind, fuzz(?:er|ing)?
`);
/** The check is what is asked for, and not only mentioned: "fix the test page" asks for none. */
export const AUTOMATIC_CHECK = new RegExp(
  anyOf(`
    ^(?:lint|type-?check|benchmark|fuzz)\\b, ^(?:re-?)?run\\b.*\\b(?:${CHECKS}|the build|checks)\\b, ^cover\\b.*\\b${CHECKS}\\b
    ^(?:add|write|create|update|extend|include|(?:i|we) (?:\\w+ )?(?:want|need)|(?:\\S+ ){0,4}needs?) (?:(?!(?:to|for|in|on|with|that|so) )\\S+ ){0,4}${CHECKS}(?:$|[.!,]| (?:for|that|to|of|on|in|with|around|which|covering|too|as|so|and)\\b)
    \\b(?:${CHECKS}|the build)(?: \\S+){0,4} (?:pass(?:es|ing)?|green|clean|happy|succeeds?)\\b
  `),
);

export const IN_USE = cue(`
  manually, by hand, end to end, for real, yourself, as a (?:real |new )?user, (?:in|on|with) (?:the |a |an |my |your )?(?:real |actual )?(?:browser|app|ui|phone|device|iphone|android|simulator|emulator|chrome|safari|firefox|mobile)
  (?:on|in|to|against) (?:staging|prod|production), (?:real|actual|production|live) (?:\\w+ )?(?:data|files?|users?|accounts?|server|devices?|customers?|traffic|hardware|card)
`);
export const TRYING = opening(
  'try, test, check, verify, confirm, validate, make sure, see, run, open, use, look, watch, load',
);
export const ALWAYS_IN_USE = opening(`
  click (?:through|around), play (?:with|around), try (?:it|them|everything|the \\S+(?: \\S+)?) out, try it(?:$|[.!]| (?:on|with|in|against|once)), smoke[ -]test, demo, eyeball, dogfood, walk through
  (?:take|send|attach|grab|give|show|i (?:want|need|would like))(?: me)? (?:a |some )?screenshots?, (?:deploy|ship|push|release)(?: \\S+){0,2} to staging, (?:open|start|launch) (?:the|a) (?:app|browser|page|site)
`);

/** Something to hold to, which can only be verified at the end. */
export const RESTRAINT = cue(`
  ^keep(?! going), ^leave, ^preserve, ^stick (?:to|with), ^always, (?:should|must|has to|have to|needs? to) (?:not|never|still|stay|remain|keep|continue)
`);

/** It means nothing once it is parted from what came before. */
export const POINTS_BACK =
  /^(?:\S+ ){0,3}(?:it|them|that|this|those|these|why)(?:$|[.!?,]| (?:up|out|too|please|first|properly|happens)\b)|^\S+ (?:it|them) |^(?:it|they) /;

/** What follows the word, or the word itself, rules out that it is a noun. */
export const PLAINLY_A_VERB = opening(`
  \\S+ (?:the|a|an|it|that|this|them|me|my|our|all|every|some|sure|out|up|into|through|why|if|whether|what|how|tests?|"q+")
  (?:add|remove|delete|fix|write|rename|implement|refactor|migrate|deploy|verify|investigate) \\S+
`);
/** In "add a button to save the file and close the tab", both verbs are the button's. */
export const STATES_PURPOSE = / (?:to|can|should|will|must) \w+ (?:the|a|an|it|them|their)\b/;
/** As before "also" in "the page should also show it". */
export const ENDS_UNFINISHED = / (?:to|can|could|should|will|would|must|and|i|we|you|that|which)$/;
