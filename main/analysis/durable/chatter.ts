/** Praise and assent are worded like a choice ("that's the right call"), and name nothing that was chosen. */
import { anyOf, cue } from '../text/cues.ts';
import { plainWording } from '../text/wording.ts';

const APPROVES = anyOf(`
  well done, (?:much|far|way|it is|that is|looks) (?:cleaner|simpler|nicer|clearer), makes? (?:\\w+ )?sense, works for (?:me|us), way to go
  keep it up, fair enough, spot on, good, great, nice(?:ly done)?, right, correct, perfect, excellent, awesome, amazing, brilliant, beautiful
  fantastic, wonderful, lovely, superb, cool, neat, sweet, smart, clever, wise, sensible, reasonable, solid, fine, fair, better, best, happy
  glad, love, like, agreed?, nailed, exactly, impressive, thanks, thank you, cheers, lgtm
`);
/** None of these can name an option, as "both", "the first" or an opening "A" do. */
const FILLS = anyOf(`
  (?<=\\w )an?, the, this, that, it, i, we, you, your, me, is, are, was, am, all, to, with, on, for, and, then, now, there, here, what, since
  so, very, really, much, lot, absolutely, definitely, totally, indeed, looks?, sounds?, seems?, think, wanted, yes, yeah, yep, ok(?:ay)?, oh, ah
  wow, (?:ha)+h?, call, choice, decision, option, approach, idea, plan, move, work, job, catch, find, point, thinking, stuff, (?<=nice |good )one
`);
const APPROVAL = cue(APPROVES);
const SAYS_NOTHING = new RegExp(`\\b(?:${APPROVES}|${FILLS})\\b`, 'g');
const PRAISES_WORK =
  /^(?:good|great|nice|excellent) (?:call|work|job|catch|thinking) (?:on|with) (?:the|that|this) \S+(?: \S+)?$/;

export function isChatter(text: string): boolean {
  const plain = plainWording(text);
  return PRAISES_WORK.test(plain) || (APPROVAL.test(plain) && !/[\p{L}\p{N}`]/u.test(plain.replace(SAYS_NOTHING, '')));
}
