import type { DurableItem, StatedKind, WorkingCommand } from '../../../shared/audit.ts';
import type { BatonCategory } from '../../../shared/baton.ts';
import { checksIn } from '../../analysis/attempts/commands.ts';
import { findBreaches } from '../../analysis/drops/breaches.ts';
import { type Candidate, candidateId } from '../candidate.ts';
import { code, flat, line } from '../markdown.ts';
import type { Reading } from '../reading.ts';
import { attemptText } from './attempt-text.ts';
import type { Step } from './next-step.ts';
import { isSaidIn, type PlacedAnswer } from './short-answers.ts';
import { doneSince } from './stale-failure.ts';
import { statedText } from './stated-text.ts';

const CATEGORY_OF_KIND = {
  constraint: 'rule',
  decision: 'decision',
  todo: 'todo',
  fact: 'fact',
} as const satisfies Record<StatedKind, BatonCategory>;

/** A possible rule needs none of this: its category is the doubt. */
const GUESS_HOLDS = 0.5;
const COMMANDS = 12;
const ANSWERS = 12;

function categoryOf({ kind, inferred }: DurableItem): BatonCategory {
  return kind === 'constraint' && inferred ? 'possible-rule' : CATEGORY_OF_KIND[kind];
}

export function statedId(item: DurableItem): string {
  return candidateId({ category: categoryOf(item), key: item.text });
}

/** Rules, decisions, todos and facts, as they were said. A todo that is the next step is not said twice. */
export function statedCandidates({ items, answers }: Reading, steps: readonly Step[]): Candidate[] {
  const told = toldAnswers(answers);
  return items
    .filter((item) => !['decision', 'fact'].includes(item.kind) || !told.some((answer) => isSaidIn(item, answer)))
    .filter(({ kind, text }) => kind !== 'todo' || !steps.some((step) => step.text === text))
    .map((item) => ({
      category: categoryOf(item),
      key: item.text,
      label: statedText(item),
      text: `- ${flat(statedText(item))}`,
      place: item.place,
      holds: item.inferred && item.kind !== 'constraint' ? GUESS_HOLDS : 1,
    }));
}

/** A pick from a list is an item already. */
function toldAnswers(answers: readonly PlacedAnswer[]): PlacedAnswer[] {
  return answers.filter(({ picked }) => !picked).slice(-ANSWERS);
}

/** Each short answer with its question. It takes the place of a decision or a fact that has the answer alone. */
export function answerCandidates({ answers, items }: Reading): Candidate[] {
  return toldAnswers(answers).map((answer) => {
    const { text, decides, place } = answer;
    const repeats = items.filter((item) => isSaidIn(item, answer)).map(statedId);
    return { category: decides ? 'decision' : 'fact', key: text, label: text, text: `- ${flat(text)}`, place, repeats };
  });
}

/** The next agent may have damage to undo, and must not take the act for a precedent. */
export function breachCandidates({ items, history, positionOf }: Reading): Candidate[] {
  const rules = items.filter(({ kind, inferred }) => kind === 'constraint' && !inferred);
  const breaches = findBreaches(rules, history, ({ place }) => positionOf(place) + 1);
  return rules.flatMap((rule): Candidate | [] => {
    const breach = breaches.get(rule);
    if (!breach) return [];
    const act = `${breach.action === 'edit' ? 'edited' : 'ran'} ${code(line(breach.by, 200))}`;
    const label = `The agent ${act} although the user had said: ${flat(rule.text)}`;
    return { category: 'fact', key: label, label, text: `- ${label}`, place: breach.place, repeats: [statedId(rule)] };
  });
}

export function attemptCandidates(reading: Reading): Candidate[] {
  return reading.work.attempts.map((attempt) => {
    const told = attemptText(attempt);
    const text = attemptText({ ...attempt, followedBy: doneSince(attempt, reading) });
    return { category: attempt.outcome, key: told, label: attempt.text, text, shorter: told, place: attempt.place };
  });
}

export function commandCandidates({ work, isForbidden }: Reading): Candidate[] {
  return work.commands
    .filter(({ command }) => !isForbidden(command))
    .toSorted((one, other) => other.passes - one.passes)
    .slice(0, COMMANDS)
    .map((working) => ({
      category: 'command',
      key: checksIn(working.command).join('\n'),
      label: working.command,
      text: `- ${code(working.command)}${working.failsNow ? ' (passed earlier, failed when last run)' : ''}`,
      place: working.place,
      holds: trustIn(working),
    }));
}

/** A command that was run once may have been for that moment alone. */
function trustIn({ failsNow, passes }: WorkingCommand): number {
  return failsNow || passes === 1 ? 0.6 : 1;
}
