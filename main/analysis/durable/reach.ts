import type { DurableItem } from '../../../shared/audit.ts';
import { cue } from '../text/cues.ts';
import { ownSentences } from '../text/sentences.ts';
import { plainWording, withoutLeadIn } from '../text/wording.ts';
import { toolsNamedIn, toolsRuledOut } from './ruled-out-tools.ts';

const GENERAL_HEADING =
  /^(?:(?:a|few|some|two|three|my|our|the|project|general|ground|house) )*(?:rules?|constraints|conventions|guidelines|requirements|notes|things|important)?\W*$/;
const PART_OF_PROJECT = cue(`
  folders?, director(?:y|ies), dir, front[ -]?end, back[ -]?end, workspaces?, [\\w.-]+/(?= |$), elsewhere, there(?! (?:is|are))
`);
const NAMES_EXCEPTION = cue('exceptions?, exempt\\w*, excluded');
/** These are common words, and count only in the sentence that follows the rule. */
const QUALIFIES = cue(`
  ^\\W*(?:that|this|but|in|inside|for|on|when), except, apart from, other than, unless, only, appl(?:y|ies), goes for, stays?, still, keeps?, remains?
  (?:need|use|require)s? it, different, legacy, fine, ok(?:ay)?, allowed
`);

/** "Use pnpm, not npm" is often said of one package among several, by a heading or by another sentence. */
export function reachOf(rule: string, message: string): Pick<DurableItem, 'everywhere'> {
  const plain = plainWording(rule);
  const named = toolsNamedIn(plain);
  const start = named.length > 0 ? message.indexOf(rule) : -1;
  if (start < 0) return {};
  const end = start + rule.length;
  const sentences = ownSentences(message).filter((sentence) => sentence.end > start);
  const [own, next] = [sentences[0], sentences.find((sentence) => sentence.start >= end)];
  if (!own || !GENERAL_HEADING.test(plainWording(own.heading))) return {};
  const [before, after] = [plainWording(message.slice(0, start)), plainWording(message.slice(end))];
  const { substitutes } = toolsRuledOut(plain);
  const elsewhere = toolsNamedIn(`${before} ${after}`);
  const isConfined =
    named.some((tool) => !substitutes.includes(tool) && elsewhere.includes(tool)) ||
    /^(?:in|for|on|under|inside|when|while|if)\b|:$/.test(
      withoutLeadIn(plainWording(message.slice(own.start, start))),
    ) ||
    PART_OF_PROJECT.test(`${before} ${after}`) ||
    NAMES_EXCEPTION.test(after) ||
    QUALIFIES.test(plainWording(message.slice(end, next?.end)));
  return isConfined ? {} : { everywhere: true };
}
