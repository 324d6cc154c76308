import type { TextRange } from '../../../shared/audit.ts';
import { isImperative } from '../durable/clauses.ts';
import { FOREIGN_RULE, FOREIGN_TODO } from '../durable/other-languages.ts';
import { isPlainRule } from '../durable/rule-cues.ts';
import { DECISION_HEADING, OPEN_WORK, RULE_HEADING, TODO_HEADING } from '../durable/statement-cues.ts';
import { cue } from '../text/cues.ts';
import { allSentences, maskQuoted, type Sentence } from '../text/sentences.ts';
import { type Terms, termsOf } from '../text/terms.ts';
import { bareWords, plainWording, withoutLeadIn } from '../text/wording.ts';

/** A sentence of a summary or an instruction file, or one side of its semicolon. */
export interface Passage extends TextRange {
  readonly text: string;
  readonly plain: string;
  /** Plain wording of its whole sentence, on both sides of a semicolon. */
  readonly sentence: string;
  readonly words: string;
  readonly terms: Terms;
  /** Those of its whole line, which may hold the subject that it only points at. */
  readonly lineTerms: Terms;
  /** Plain wording of the heading or label that it stands under. */
  readonly heading: string;
  readonly isHeading: boolean;
  /** It says how things must be, and does not merely mention them. */
  readonly directs: boolean;
  /** It tells what happened. */
  readonly narrates: boolean;
  /** It records a choice. */
  readonly chooses: boolean;
  readonly progress: 'open' | 'done' | null;
}

const DIRECTIVE = cue(`
  must, should, shall, never, always, only, do not, may not, can not be, none may, ha(?:s|ve) to, needs? to, (?:is|are) (?:not )?to, not to
  avoid\\w*, requir\\w+, wants?, prefer\\w*, insist\\w*, expects?, (?:asked|said|told|instructed|requested)(?: for| that| to)?, forb[iao]d\\w*, prohibit\\w*
  exige\\w*, requiere\\w*, rules?, policy, conventions?, constraints?, style, stays?, remains?, keep, belongs?, go (?:in|into|through|under), goes (?:in|into|through|under)
  allowed, permitted, acceptable, fine, sole(?:ly)?, exclusively, without (?:adding|changing|touching), every, all (?:\\S+ ){1,3}(?:are|use|go), (?:before|after) (?:any|each|\\w+ing), user will, limited to, restricted, strictly
  no, (?:is|are|does|can|will) not, nothing, none, unavailable, (?:the )?user (?:\\w+ly )?\\w+[^s\\s]s, needs?, authoritative, regardless, mandatory, everywhere, throughout
  rule[sd] out, out of scope, exempt, excluded, unless, except, at (?:most|least), max(?:imum)?, min(?:imum|imi[sz]e)?, (?:switched|turned) off, skipped, pinned, on purpose, deliberate(?:ly)?
  (?:is|are) (?:represented|expressed|written|stored|kept|handled|done|managed|pinned|disabled|reserved|owned) (?:as|in|by|with|via|through|for), rather than, instead of
`);
const FIRM = cue(
  'required, must, never, always, do not, may not, should, not (?:allowed|permitted), (?:user|they) (?:wants?|prefers?|requires?|insists?)',
);
const NARRATIVE = cue(`
  was, were, ha(?:s|ve|d)(?: not)? been, yet, so far, passe[sd], passing, findings, user \\w+ed, blockers, ^(?:modified|created|read|deleted)(?=:), ^\\w+ed, ^(?:ran|wrote|built|made|found)
`);
const CHOICE = cue(
  'chosen?, decided, decisions?, selected, picked, opted, settled, agreed, rather than, instead of, rejected, preferred, in favou?r of, uses?, using',
);
const DONE =
  /\[(?:done|x|completed?)\]|✅|✓|^(?:done|completed|finished)\b|: (?:done|completed?)\W*$|\b(?:is|are|was|were|been) (?:now |all |already )?(?:done|completed?|finished|implemented|added|written|updated|fixed|handled|removed|in place)\b/;
const OPEN =
  /\[(?:todo|pending|in progress| )\]|\b(?:pending|remaining|outstanding|to do|todo|deferred|not (?:been )?(?:started|done|written|implemented))\b|^(?:next|then|later|open|still|planned)\b/;

const LABEL = /^\W*?(?:<([\w-]+)>|([\p{L}_ ]{2,32})[*"]*(?::| \|))/u;

export function passagesOf(text: string): Passage[] {
  const sentences = allSentences(text);
  const lines = new Map<number, Map<string, number>>();
  return withLabels(sentences)
    .flatMap(splitAtSemicolons)
    .map((sentence) => {
      const plain = plainWording(sentence.text);
      const heading = plainWording(sentence.heading).replaceAll('_', ' ');
      const progress = sentence.isHeading ? null : progressOf(plain, heading);
      const terms = termsOf(sentence.text);
      const lineTerms = lines.get(sentence.line) ?? new Map<string, number>();
      for (const [term, weight] of terms) lineTerms.set(term, weight);
      lines.set(sentence.line, lineTerms);
      const { start, end, text: quote } = sentence;
      return {
        start,
        end,
        text: quote,
        plain,
        sentence: plainWording(sentence.whole),
        words: bareWords(quote),
        terms,
        lineTerms,
        heading,
        isHeading: sentence.isHeading,
        directs: !sentence.isHeading && directs(plain, heading),
        narrates: NARRATIVE.test(plain),
        chooses: CHOICE.test(plain) || DECISION_HEADING.test(heading),
        progress,
      };
    });
}

/** A label such as "Still open:" is a heading for the rest of its sentence, and for the rest of the line that it opens. */
function withLabels(sentences: readonly Sentence[]): Sentence[] {
  let opening = { line: -1, label: '' };
  return sentences.map((sentence) => {
    const label = LABEL.exec(sentence.text)?.slice(1).find(Boolean) ?? '';
    if (sentence.line !== opening.line) opening = { line: sentence.line, label };
    else if (label) opening = { line: sentence.line, label: '' };
    return { ...sentence, heading: `${sentence.heading} ${label || opening.label}`.trim() };
  });
}

function splitAtSemicolons(sentence: Sentence): (Sentence & { readonly whole: string })[] {
  return [...maskQuoted(sentence.text).matchAll(/[^;；\s][^;；]*/g)].map(({ index, 0: part }) => ({
    ...sentence,
    whole: sentence.text,
    text: sentence.text.slice(index, index + part.length),
    start: sentence.start + index,
    end: sentence.start + index + part.length,
  }));
}

export function sortOf({ progress, directs }: Passage): 'plan' | 'instruction' | 'other' {
  return progress === 'open' ? 'plan' : directs ? 'instruction' : 'other';
}

export function listsRules(heading: string): boolean {
  return RULE_HEADING.test(heading) || /instruction|requirement|style|feedback|remember/.test(heading);
}

function directs(plain: string, heading: string): boolean {
  const statement = withoutLeadIn(plain.replace(/^[^:]{1,40}: /, '').replace(/^\W+/, ''));
  if (listsRules(heading)) return true;
  const tellsOfTask = NARRATIVE.test(plain) || /^(?:\d\W+)?(?:goal|intent|task|request)\b/.test(plain);
  if (tellsOfTask && !FIRM.test(plain) && !/\b(?:asked|said|told|instructed|insisted|objected)\b/.test(plain))
    return false;
  return DIRECTIVE.test(plain) || isPlainRule(statement) || isInstruction(statement) || FOREIGN_RULE.test(plain);
}

/** A summary also puts the task itself as an imperative, and opens lists with nouns that look like verbs. */
function isInstruction(statement: string): boolean {
  return (
    isImperative(statement) &&
    statement.split(' ').length > 2 &&
    !/^\S+,|^(?:fix|find|investigate|migrate|refactor|port|speed|convert|help|stop the|build)\b/.test(statement)
  );
}

function progressOf(plain: string, heading: string): Passage['progress'] {
  if (OPEN.test(plain) || OPEN_WORK.test(plain) || FOREIGN_TODO.test(plain)) return 'open';
  if (DONE.test(plain)) return 'done';
  if (
    TODO_HEADING.test(heading) ||
    FOREIGN_TODO.test(heading) ||
    /^(?:offen|à faire|próximos|pend|deferred|future|planned|upcoming)|残|待|次の/.test(heading)
  )
    return 'open';
  return /\b(?:done|completed?|finished)\b/.test(heading) ? 'done' : null;
}
