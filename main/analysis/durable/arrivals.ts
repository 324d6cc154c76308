import type { DurableItem, Marks, Speaker } from '../../../shared/audit.ts';
import type { HistoryEvent } from '../../../shared/events.ts';
import { itemId, placeOf } from '../identity.ts';
import { bareWords, holdsWords, plainWording, withoutLeadIn } from '../text/wording.ts';
import { adviceIn } from './advice.ts';
import { type Carried, gistOf } from './carried.ts';
import { holdsWork } from './holds.ts';
import { reachOf } from './reach.ts';
import type { Certainty } from './standing.ts';
import type { Statement } from './statements.ts';

/** An item that an event brings, with the user's marks applied. */
export interface Arrival {
  readonly item: DurableItem;
  readonly certainty: Certainty;
}

export function arrivalsSaid(
  found: readonly Statement[],
  speaker: Speaker,
  event: HistoryEvent,
  marks: Marks,
): Arrival[] {
  const isPlainHold = (gist: string): boolean => speaker === 'user' && holdsWork(withoutLeadIn(plainWording(gist)));
  const said = found.map(({ certainty, ...statement }) => ({
    item: {
      ...itemOf(statement, speaker, event),
      ...(certainty !== 'sure' && !isPlainHold(statement.gist) && { inferred: true as const }),
    },
    certainty,
  }));
  const arrivals = withMarked(said, markedIn(event.text, speaker, event, marks));
  const advice = arrivals.some(({ item }) => item.kind === 'constraint') ? adviceIn(event.text) : {};
  return arrivals.map(({ item, certainty }) => ({
    item: item.kind === 'constraint' ? { ...item, ...advice, ...reachOf(item.text, event.text) } : item,
    certainty,
  }));
}

/**
 * A doubt is kept for show, but the item does not lapse: it has outlasted the task that it might have been part of.
 * No rule holds `everywhere`, since a baton lacks the message that may have confined it.
 */
export function arrivalsCarried(carried: readonly Carried[], event: HistoryEvent, marks: Marks): Arrival[] {
  const rules = carried.filter(({ kind }) => kind === 'constraint');
  const advice = adviceIn(rules.map(({ text }) => text).join('\n'));
  return carried.flatMap((one) => {
    const stated = { ...one, ...itemOf({ kind: one.kind, text: one.text, ...gistOf(one) }, 'user', event) };
    const arrivals = withMarked([{ item: stated, certainty: 'sure' }], markedIn(one.text, 'user', event, marks));
    return arrivals.map(({ item, certainty }) => ({
      item: { ...item, ...(item.kind === 'constraint' && advice), fromBaton: one.fromBaton },
      certainty,
    }));
  });
}

export function itemOf(statement: Omit<Statement, 'certainty'>, speaker: Speaker, event: HistoryEvent): DurableItem {
  return { id: itemId(statement.kind, statement.text), ...statement, speaker, place: placeOf(event) };
}

function markedIn(message: string, speaker: Speaker, event: HistoryEvent, { rules }: Marks): DurableItem[] {
  const words = rules.length > 0 ? bareWords(message) : '';
  return rules
    .filter((rule) => holdsWords(words, bareWords(rule)))
    .map((text) => ({ ...itemOf({ kind: 'constraint', text, gist: text }, speaker, event), marked: true }));
}

/** A marked rule takes the place of whatever was found in its words. */
function withMarked(found: readonly Arrival[], marked: readonly DurableItem[]): Arrival[] {
  return [
    ...found.filter(({ item }) => !marked.some(({ text }) => holdsWords(bareWords(text), bareWords(item.gist)))),
    ...marked.map((item): Arrival => ({ item, certainty: 'sure' })),
  ];
}
