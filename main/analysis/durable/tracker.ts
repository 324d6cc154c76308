import type { DurableItem, Marks, Speaker } from '../../../shared/audit.ts';
import type { HistoryEvent, Todo } from '../../../shared/events.ts';
import { itemId } from '../identity.ts';
import { secretIn } from '../redaction/asked-secrets.ts';
import { ownSentences, type Sentence } from '../text/sentences.ts';
import { coverage, type Terms, termsOf } from '../text/terms.ts';
import { type Arrival, arrivalsCarried, arrivalsSaid, itemOf } from './arrivals.ts';
import { type AnnotatedEvent, type Carried, ownText } from './carried.ts';
import {
  finishedAmong,
  liftedAmong,
  madeOwnAmong,
  overtakenAmong,
  putOffBy,
  replacedAmong,
  supersededAmong,
  takenUpAmong,
} from './endings.ts';
import { type Held, HeldItems } from './held.ts';
import { holdIn } from './holds.ts';
import { withPickedOption } from './short-answers.ts';
import { type Statement, statementsOf } from './statements.ts';

const SAME_POINT = 0.8;
const ECHO = 0.5;

/** What a prompt said, for a baton that arrives after it. */
interface Lead {
  readonly sentences: readonly Sentence[];
  readonly stated: readonly Held[];
}

const NO_LEAD: Lead = { sentences: [], stated: [] };

/** Follows a history event by event, and knows at each point which items still stand. */
export class ItemTracker {
  private held = new HeldItems();
  private listed: DurableItem[] = [];
  /** Replaced and never changed, since copies share it. */
  private carriedBefore: ReadonlySet<string> = new Set();
  private lastPrompt = '';
  private lead = NO_LEAD;
  /** Empty until the agent has answered the last prompt. */
  private lastReply = '';
  private readonly marks: Marks;

  constructor(marks: Marks) {
    this.marks = marks;
  }

  /** One that goes on from here by itself. */
  copy(): ItemTracker {
    return Object.assign(new ItemTracker(this.marks), this, { held: this.held.copy() });
  }

  observe(event: AnnotatedEvent): void {
    if (event.abandoned) return;
    if (event.received) this.observeBaton(event.received.carried, event);
    if (event.kind === 'prompt') this.observePrompt({ ...event, text: ownText(event) });
    else if (event.kind === 'reply') this.observeReply(event);
    else if (event.kind === 'tool' && event.tool.outcome !== 'failed') {
      if (event.tool.todos) this.observeTodoList(event.tool.todos, event);
      if (event.tool.action === 'edit') this.observeEdit();
      const { command, subject, path } = event.tool;
      this.takeUp(takenUpAmong(this.held, command ?? subject ?? path ?? '', true));
    }
  }

  /** In the order in which they were first said, and the todo tool's list last. */
  items(): DurableItem[] {
    const listedTerms = this.listed.map(({ text }) => termsOf(text));
    const isListed = ({ item, terms }: Held): boolean =>
      item.kind === 'todo' && item.speaker === 'agent' && listedTerms.some((other) => samePoint(terms, other));
    const stated = this.held
      .in('all')
      .filter((held) => !isListed(held))
      .map(({ item }) => item);
    const byId = new Map([...this.listed, ...stated].map((item) => [item.id, item]));
    return [...new Set([...stated, ...this.listed].map(({ id }) => id))]
      .filter((id) => !this.marks.dismissed.includes(id))
      .flatMap((id) => byId.get(id) ?? []);
  }

  /**
   * A baton was written before the prompt that led to it, so that prompt ends its items and never the reverse. One that
   * is read again does not bring back what has ended since.
   */
  private observeBaton(carried: readonly Carried[], event: HistoryEvent): void {
    const keyOf = ({ fromBaton, kind, text }: Carried): string => `${fromBaton} ${itemId(kind, text)}`;
    const fresh = carried.filter((one) => !this.carriedBefore.has(keyOf(one)));
    this.carriedBefore = new Set([...this.carriedBefore, ...fresh.map(keyOf)]);
    const arrived = arrivalsCarried(fresh, event, this.marks).map(heldOf);
    // A pasted baton's prompt is read next, and a hook that runs after the reply belongs to no prompt.
    const isLed = event.kind === 'tool' || (event.kind === 'context' && this.lastReply === '');
    const standing = outlasting(arrived, isLed ? this.lead : NO_LEAD);
    this.release(standing.flatMap((next) => supersededAmong(this.held, next)).filter(({ item }) => item.fromBaton));
    for (const next of standing) {
      // The same words, if they were unsure, would lapse and take the baton's item with them.
      const same = this.held.withId(next.item.id);
      if (same && same.certainty !== 'sure') this.release([same]);
      if (!repeats(next, this.held)) this.held.add(next);
    }
  }

  private observePrompt(event: HistoryEvent): void {
    if (this.lastReply !== '') this.held.closeUptake();
    for (const held of [...this.held.in('decisions'), ...this.held.in('holds')]) held.promptsSince += 1;
    const sentences = ownSentences(event.text);
    this.release([
      ...overtakenAmong(this.held),
      ...liftedAmong(this.held, sentences, this.lastReply),
      ...finishedAmong(this.held, sentences),
    ]);
    const statements = secretIn(event.text, this.lastReply) ? [] : statementsOf(event.text, 'user', this.lastReply);
    const stated = this.holdSaid(withPickedOption(statements, this.lastReply, event.text), 'user', event);
    this.lead = { sentences, stated };
    [this.lastPrompt, this.lastReply] = [event.text, ''];
  }

  private observeReply(event: HistoryEvent): void {
    this.takeUp(takenUpAmong(this.held, event.text, false));
    if (this.held.in('todos').length > 0) this.release(finishedAmong(this.held, ownSentences(event.text)));
    this.holdSaid(statementsOf(event.text, 'agent', this.lastReply === '' ? this.lastPrompt : ''), 'agent', event);
    this.lastReply = event.text;
  }

  private observeEdit(): void {
    for (const held of this.held.in('todos')) held.editsSince += 1;
    this.release(this.held.in('passing'));
    this.release(this.held.in('holds').filter(({ endsAtEdit, promptsSince }) => endsAtEdit && promptsSince > 0));
  }

  /** Looking around takes up no hold on work, as it does any other unsure item. */
  private takeUp(taken: readonly Held[]): void {
    const holds = taken.filter(({ hold, item }) => hold === 'work' && !item.inferred);
    for (const held of holds) held.endsAtEdit = true;
    this.release(taken.filter((held) => !holds.includes(held)));
  }

  private observeTodoList(todos: readonly Todo[], event: HistoryEvent): void {
    const isOpen = ({ status }: Todo): boolean => status === 'pending' || status === 'in_progress';
    const closed = todos.filter((todo) => !isOpen(todo)).map(({ text }) => termsOf(text));
    this.release(this.held.in('todos').filter(({ terms }) => closed.some((done) => coverage(terms, done) >= 0.6)));
    this.listed = todos.filter(isOpen).map(({ text }) => {
      const item = itemOf({ kind: 'todo', text, gist: text }, 'agent', event);
      return this.listed.find(({ id }) => id === item.id) ?? item;
    });
  }

  private holdSaid(found: readonly Statement[], speaker: Speaker, event: HistoryEvent): Held[] {
    const stated = arrivalsSaid(found, speaker, event, this.marks).map(heldOf);
    // What each ends is settled first, since the items of one message do not end one another.
    const settled = stated.map((next) => {
      const ended = [...supersededAmong(this.held, next), ...replacedAmong(this.held, next.item)];
      return { next, ended: [...ended, ...madeOwnAmong(this.held, next)] };
    });
    for (const { next, ended } of settled) {
      this.release(ended);
      if (!repeats(next, this.held)) this.held.add(next);
    }
    return stated;
  }

  private release(ended: readonly Held[]): void {
    for (const held of ended) if (!held.item.marked) this.held.delete(held);
  }
}

function heldOf({ item, certainty }: Arrival): Held {
  const [terms, putOff] = [termsOf(item.gist), putOffBy(item)];
  return { item, terms, putOff, hold: holdIn(item), editsSince: 0, promptsSince: 0, certainty };
}

/** Those of a baton's items that the prompt which led to it does not end. */
function outlasting(arrived: readonly Held[], { sentences, stated }: Lead): Held[] {
  const carried = new HeldItems();
  for (const held of arrived) if (!carried.withId(held.item.id)) carried.add(held);
  const ended = new Set([
    ...liftedAmong(carried, sentences, ''),
    ...finishedAmong(carried, sentences),
    ...stated.flatMap((own) => supersededAmong(carried, own)),
  ]);
  return carried.in('all').filter((held) => held.item.marked || !ended.has(held));
}

function samePoint(terms: Terms, other: Terms): boolean {
  return coverage(terms, other) >= SAME_POINT && coverage(other, terms) >= SAME_POINT;
}

/** The user's words are merged only when they are the same; an agent's echo of an item adds nothing. */
function repeats({ item, terms }: Held, held: HeldItems): boolean {
  if (held.withId(item.id)) return true;
  if (item.speaker === 'user' || item.marked) return false;
  return held
    .mayCover(terms, Math.min(ECHO, SAME_POINT))
    .some((old) => (old.item.speaker === 'user' ? coverage(terms, old.terms) >= ECHO : samePoint(terms, old.terms)));
}
