import { plural } from '../../shared/format.ts';
import { lastAtOrBefore } from '../../shared/sorted.ts';
import type { RowList } from '../ui/useAnchoredRows.ts';
import { countTypes, EVENT_TYPES } from './event-types.ts';
import type { OutlineEvent } from './outline.ts';

export interface Row {
  /** For a fold, its first event. */
  readonly event: OutlineEvent;
  readonly fold?: { readonly events: readonly OutlineEvent[]; readonly isOpen: boolean };
  /** It is shown because its fold is open. */
  readonly isInFold?: boolean;
}

/** A shorter run of calls reads faster than the line that would hide it. */
const MIN_CALLS_TO_FOLD = 4;

function isQuiet({ type, failed }: OutlineEvent): boolean {
  return !failed && EVENT_TYPES[type].weight !== 'main';
}

function isCall({ type }: OutlineEvent): boolean {
  return EVENT_TYPES[type].weight === 'routine';
}

/** Where the run of quiet events that begins at `from` ends, and where its long fold begins, if it has one. */
function runFrom(events: readonly OutlineEvent[], from: number): { end: number; foldFrom: number } {
  const branch = events[from]?.branch;
  let [end, calls, afterFirstCall] = [from, 0, from];
  for (let event = events[end]; event && isQuiet(event) && event.branch === branch; event = events[end]) {
    end += 1;
    if (isCall(event) && ++calls === 1) afterFirstCall = end;
  }
  return { end, foldFrom: calls >= MIN_CALLS_TO_FOLD ? afterFirstCall : end };
}

/**
 * A fold is open when any of its events is `revealed`, so it stays open however a live session moves its bounds. This
 * goes by positions, since a session can have a million events and most of them get a row of their own.
 */
export function foldedRows(events: readonly OutlineEvent[], revealed: ReadonlySet<number>): Row[] {
  const rows: Row[] = [];
  const addLine = (from: number, to: number): void => {
    const event = events[from];
    if (event && to === from + 1) rows.push({ event });
    else addFold(rows, events.slice(from, to), revealed);
  };
  const isAsideAt = (at: number): boolean => EVENT_TYPES[events[at]?.type ?? 'other'].weight === 'aside';
  for (let at = 0; at < events.length; ) {
    const { end, foldFrom } = runFrom(events, at);
    do {
      let to = at === foldFrom && at < end ? end : at + 1;
      while (to < foldFrom && isAsideAt(at) && isAsideAt(to)) to += 1;
      addLine(at, to);
      at = to;
    } while (at < end);
  }
  return rows;
}

function addFold(rows: Row[], events: readonly OutlineEvent[], revealed: ReadonlySet<number>): void {
  const [first] = events;
  if (!first) return;
  const isOpen = events.some(({ seq }) => revealed.has(seq));
  rows.push({ event: first, fold: { events, isOpen } });
  if (isOpen) for (const event of events) rows.push({ event, isInFold: true });
}

/** "4 more tool calls: 1 read, 3 runs · 2 thoughts". */
export function describeFold(events: readonly OutlineEvent[]): string {
  const tally = (some: readonly OutlineEvent[]): string =>
    countTypes(some)
      .map(([type, count]) => plural(count, EVENT_TYPES[type].one, EVENT_TYPES[type].many))
      .join(', ');
  const calls = events.filter(isCall);
  const asides = tally(events.filter((event) => !isCall(event)));
  if (calls.length === 0) return asides;
  return `${plural(calls.length, 'more tool call')}: ${tally(calls)}${asides && ` · ${asides}`}`;
}

/** Ids rise down the list: a fold's comes just before that of its first event. */
export function rowIdOf(seq: number): number {
  return seq * 2 + 1;
}

function idOf({ event, fold }: Row): number {
  return rowIdOf(event.seq) - (fold ? 1 : 0);
}

export function rowListOf(rows: readonly Row[]): RowList {
  return {
    count: rows.length,
    idAt: (index) => {
      const row = rows[index];
      return row ? idOf(row) : -1;
    },
    indexOf: (id) => Math.max(0, lastAtOrBefore(rows, id, idOf)),
    heightAt: (index) => EVENT_TYPES[rows[index]?.event.type ?? 'other'].height,
  };
}
