import type { Place } from '../../../shared/audit.ts';
import type { BatonCategory } from '../../../shared/baton.ts';
import { placeOf } from '../../analysis/identity.ts';
import type { Candidate } from '../candidate.ts';
import { excerpt, flat, quoted } from '../markdown.ts';
import type { Reading } from '../reading.ts';
import { answerTo, closingReply, hasEdits } from './answers.ts';
import type { Turn } from './turns.ts';

const EXCHANGES = 60;
/** The request in hand often only makes sense after the few before it, so those get more room. */
const LEADING_UP = 4;

function quotation(category: BatonCategory, text: string, place: Place, [long, short]: [number, number]): Candidate {
  const key = `${place.sessionId} ${place.seq}`;
  return {
    category,
    key,
    label: text,
    text: quoted(excerpt(text, long)),
    shorter: quoted(excerpt(text, short)),
    place,
  };
}

/** What was asked for, what the agent last said of it, and how the conversation got there. */
export function storyCandidates(reading: Reading): Candidate[] {
  const { turns, inHand } = reading;
  if (!inHand) return [];
  const report = closingReply(inHand);
  return [
    ...openingOf(reading),
    quotation('goal', inHand.request, inHand.place, [2400, 400]),
    ...(report ? [quotation('report', report.text, placeOf(report), [1200, 300])] : []),
    ...summaryOf(reading),
    ...turns
      .slice(1)
      .filter((turn) => turn !== inHand)
      .slice(-EXCHANGES)
      .map((turn) => exchangeOf(turn, turns.indexOf(inHand) - turns.indexOf(turn))),
  ];
}

function openingOf({ turns: [first], inHand, handovers, positionOf }: Reading): Candidate[] {
  if (!first) return [];
  const carried = handovers.find(
    ({ event }) => positionOf(placeOf(event)) <= positionOf(first.place) || first.events.includes(event),
  );
  const text = carried?.baton.opening ?? (first === inHand ? undefined : first.request);
  return text ? [quotation('opening', text, first.place, [900, 300])] : [];
}

function summaryOf({ history }: Reading): Candidate[] {
  const last = history.findLast((event) => event.kind === 'compaction' && event.compaction.summary === 'readable');
  return last?.text ? [quotation('summary', last.text, placeOf(last), [2400, 900])] : [];
}

function exchangeOf(turn: Turn, turnsBeforeGoal: number): Candidate {
  const reply = answerTo(turn.request, turn)?.text;
  const told = (limit: number): string =>
    `- User: ${flat(excerpt(turn.request, limit))}${reply ? `\n  Agent: ${flat(excerpt(reply, limit))}` : ''}`;
  const leadsUp = turnsBeforeGoal > 0 && turnsBeforeGoal <= LEADING_UP;
  return {
    category: 'exchange',
    key: `${turn.place.sessionId} ${turn.place.seq}`,
    label: turn.request,
    text: told(leadsUp ? 420 : 200),
    place: turn.place,
    holds: leadsUp || (hasEdits(turn) && reply) ? 1 : 0.4,
  };
}
