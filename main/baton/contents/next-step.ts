import type { DurableItem, Place } from '../../../shared/audit.ts';
import type { EventOf, HistoryEvent } from '../../../shared/events.ts';
import { oneLine } from '../../../shared/text.ts';
import { wasCutShort } from '../../analysis/attempts/output.ts';
import { placeOf } from '../../analysis/identity.ts';
import { ownSentences } from '../../analysis/text/sentences.ts';
import { plainWording } from '../../analysis/text/wording.ts';
import type { Candidate } from '../candidate.ts';
import { code, flat, line } from '../markdown.ts';
import type { Reading } from '../reading.ts';
import { closingError, closingReply, isAnswered, isEdit } from './answers.ts';
import { uncheckedText } from './attempt-text.ts';
import { doneSince } from './stale-failure.ts';
import type { Turn } from './turns.ts';

type Call = EventOf<'tool'> & HistoryEvent;

export interface Step {
  readonly text: string;
  readonly place: Place;
}

const CUT_OFF_CALLS = 8;
const ANNOUNCES =
  /^(?:next,? (?:i|we) (?:will|need to|should|am going to) (?!wait|be |leave|stop)|(?:what(?: is|'s) left|(?:the |one )?(?:only )?remaining (?:step|task)) is to )/;
/** Opens a step that we inferred, so that it is not taken for somebody's words. */
export const INFERRED = 'None was stated.';

/** The steps that the agent or its todo list names, or else the one that the state of things suggests. */
export function nextSteps(reading: Reading): Step[] {
  const found = [saidLast, announced, inProgress, carriedOn]
    .map((find) => find(reading))
    .find((steps) => steps.length > 0);
  const steps = [...justAnswered(reading), ...(found ?? [])];
  return steps.length > 0 ? steps : inferred(reading);
}

/** The user's last word answered a question, and the agent has not reported on it. */
function justAnswered({ answers, history, positionOf }: Reading): Step[] {
  const answer = answers.at(-1);
  if (!answer) return [];
  const events = history.slice(positionOf(answer.place) + 1);
  if (events.some(({ kind }) => kind === 'prompt') || isAnswered({ events })) return [];
  const begun = events.some(({ kind }) => kind === 'tool') ? ', and check how far the agent got with it' : '';
  const told = answer.picked ? `The user chose: ${answer.picked.options}` : answer.text;
  return [{ text: `Go on from the user's last answer${begun}. ${told}`, place: answer.place }];
}

/** What the agent left open in its words since the last edit on the request in hand. */
function closingTodos({ items, history, inHand, positionOf }: Reading): DurableItem[] {
  const since = Math.max(history.findLastIndex(isEdit), inHand ? positionOf(inHand.place) : 0);
  return items.filter(
    ({ kind, place }) => kind === 'todo' && positionOf(place) > since && history[positionOf(place)]?.kind === 'reply',
  );
}

/** A todo that was only guessed at is no order. */
function saidLast(reading: Reading): Step[] {
  const said = closingTodos(reading).filter(({ inferred }) => !inferred);
  const latest = Math.max(...said.map(({ place }) => reading.positionOf(place)));
  return said.filter(({ place }) => reading.positionOf(place) === latest);
}

/** In the middle of work these words only narrate it, and so make no todo. As the agent's last, they are its next step. */
function announced({ turns }: Reading): Step[] {
  const last = turns.at(-1);
  const reply = last && isAnswered(last) ? closingReply(last) : undefined;
  const sentences = reply ? ownSentences(reply.text) : [];
  // In a plan or a proposal, "next" only follows the step before it.
  if (sentences.some(({ text }) => /^first\b|\?$/i.test(text))) return [];
  const said = sentences.findLast(({ text, isHeading }) => !isHeading && ANNOUNCES.test(plainWording(text)));
  return reply && said ? [{ text: said.text.replace(/\.$/, ''), place: placeOf(reply) }] : [];
}

function inProgress({ history }: Reading): Step[] {
  const listed = history.findLast((event): event is Call => event.kind === 'tool' && event.tool.todos !== undefined);
  const todos = listed?.tool.todos ?? [];
  const next = todos.find(({ status }) => status === 'in_progress') ?? todos.find(({ status }) => status === 'pending');
  return listed && next ? [{ text: next.text, place: placeOf(listed) }] : [];
}

/** A received baton's step stands until something is edited. */
function carriedOn({ handovers, history }: Reading): Step[] {
  const last = handovers.at(-1);
  if (!last || history.findLastIndex(isEdit) > history.indexOf(last.event)) return [];
  return last.baton.next
    .filter((text) => !text.startsWith(INFERRED))
    .map((text) => ({ text, place: placeOf(last.event) }));
}

function inferred(reading: Reading): Step[] {
  const last = reading.turns.at(-1);
  if (!last) return [];
  const waiting = { text: 'The agent had answered the last request and was waiting for the user.', place: last.place };
  const { text, place } = unfinished(last) ?? failing(reading) ?? guessedTodo(reading) ?? waiting;
  return [{ text: `${INFERRED} ${text}`, place }];
}

function unfinished(turn: Turn): Step | undefined {
  const error = closingError(turn);
  if (!error && isAnswered(turn)) return undefined;
  const ending = error ? `on an error, ${code(line(error.text, 160))}` : 'without a closing reply';
  return { text: `The session ends ${ending}: check how far the last request got, and finish it.`, place: turn.place };
}

/** A failure that no edit is to blame for leads only if the request in hand, or the one that led to it, met it. */
function failing(reading: Reading): Step | undefined {
  const { work, turns, inHand, positionOf, isForbidden } = reading;
  const leadingUp = inHand && turns[turns.indexOf(inHand) - 1];
  const open = work.attempts.filter(({ outcome, command }) => outcome === 'unresolved' && !isForbidden(command));
  const failure =
    open.findLast(({ changes }) => changes.length > 0) ??
    open.findLast(({ place }) => !leadingUp || positionOf(place) >= positionOf(leadingUp.place));
  if (!failure) return undefined;
  const since = doneSince(failure, reading);
  const verdict = since ? `failed, and was ${uncheckedText(since)}` : 'still fails';
  return { text: `${code(line(failure.command, 160))} ${verdict}: see below.`, place: failure.place };
}

function guessedTodo(reading: Reading): Step | undefined {
  const todo = closingTodos(reading).at(-1);
  return todo && { text: "The agent's last words may leave work open: see the todos.", place: todo.place };
}

export function stepCandidate({ text, place }: Step): Candidate {
  // The heading already says it.
  const step = flat(text).replace(/^\W*next(?: steps?)?\**:\** /iu, '');
  return { category: 'next', key: text, label: step, text: `- ${step}`, place };
}

/** Calls since the agent last spoke that have no result, or were stopped. */
export function cutOffCandidates({ history }: Reading): Candidate[] {
  return history
    .slice(history.findLastIndex(({ kind }) => kind === 'reply') + 1)
    .filter((event): event is Call => event.kind === 'tool')
    .filter(({ tool, text }) => tool.outcome === 'none' || (tool.outcome === 'failed' && wasCutShort(text)))
    .slice(-CUT_OFF_CALLS)
    .map((call) => {
      const { name, command, path, subject, input, outcome } = call.tool;
      const what = line(command ?? path ?? subject ?? input ?? '', 300);
      const fate = outcome === 'none' ? 'no result was stored' : 'it was interrupted or refused';
      const text = `- ${oneLine(name, 60)}${what && ` ${code(what)}`}: ${fate}`;
      return { category: 'cut-off', key: text, label: what || name, text, place: placeOf(call) };
    });
}
