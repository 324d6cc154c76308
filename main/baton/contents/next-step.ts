import type { Place } from '../../../shared/audit.ts';
import type { EventOf, HistoryEvent } from '../../../shared/events.ts';
import { oneLine } from '../../../shared/text.ts';
import { wasCutShort } from '../../analysis/attempts/output.ts';
import { placeOf } from '../../analysis/identity.ts';
import type { Candidate } from '../candidate.ts';
import { code, flat, line } from '../markdown.ts';
import type { Reading } from '../reading.ts';
import { uncheckedText } from './attempt-text.ts';
import { doneSince } from './stale-failure.ts';
import { isAnswered } from './turns.ts';

type Call = EventOf<'tool'> & HistoryEvent;

export interface Step {
  readonly text: string;
  readonly place: Place;
}

const CUT_OFF_CALLS = 8;
/** Opens a step that we inferred, so that it is not taken for somebody's words. */
export const INFERRED = 'None was stated.';

/** The steps that the agent or its todo list names, or else the one that the state of things suggests. */
export function nextSteps(reading: Reading): Step[] {
  const found = [saidLast, inProgress, carriedOn].map((find) => find(reading)).find((steps) => steps.length > 0);
  return found ?? inferred(reading);
}

/** What the agent left open in its last words on the request in hand. A todo that was only guessed at is no order. */
function saidLast({ items, history, inHand, positionOf }: Reading): Step[] {
  const since = Math.max(history.findLastIndex(isEdit), inHand ? positionOf(inHand.place) : 0);
  const said = items.filter(
    ({ kind, place, inferred }) =>
      kind === 'todo' && !inferred && positionOf(place) > since && history[positionOf(place)]?.kind === 'reply',
  );
  const latest = Math.max(...said.map(({ place }) => positionOf(place)));
  return said.filter(({ place }) => positionOf(place) === latest);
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
  const { turns, work } = reading;
  const last = turns.at(-1);
  if (!last) return [];
  const failing = work.attempts.findLast(({ outcome }) => outcome === 'unresolved');
  const step = (advice: string, place: Place): Step[] => [{ text: `${INFERRED} ${advice}`, place }];
  if (!isAnswered(last))
    return step(
      'The session ends without a closing reply: check how far the last request got, and finish it.',
      last.place,
    );
  if (!failing) return step('The agent had answered the last request and was waiting for the user.', last.place);
  const since = doneSince(failing, reading);
  const verdict = since ? `failed, and was ${uncheckedText(since)}` : 'still fails';
  return step(`${code(line(failing.command, 160))} ${verdict}: see below.`, failing.place);
}

function isEdit(event: HistoryEvent): boolean {
  return event.kind === 'tool' && event.tool.action === 'edit';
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
      const fate = outcome === 'none' ? 'no result was stored' : 'it was interrupted';
      const text = `- ${oneLine(name, 60)}${what && ` ${code(what)}`}: ${fate}`;
      return { category: 'cut-off', key: text, label: what || name, text, place: placeOf(call) };
    });
}
