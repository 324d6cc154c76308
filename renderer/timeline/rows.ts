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

/** Splits a run of quiet events into groups, each of which gets one line. */
function groupsOf(run: readonly OutlineEvent[]): OutlineEvent[][] {
  const foldFrom = run.filter(isCall).length >= MIN_CALLS_TO_FOLD ? run.findIndex(isCall) + 1 : run.length;
  const groups: OutlineEvent[][] = [];
  for (const event of run.slice(0, foldFrom)) {
    const last = groups.at(-1);
    if (last?.[0] && !isCall(last[0]) && !isCall(event)) last.push(event);
    else groups.push([event]);
  }
  return foldFrom < run.length ? [...groups, run.slice(foldFrom)] : groups;
}

/** A fold is open when any of its events is `revealed`, so it stays open however a live session moves its bounds. */
export function foldedRows(events: readonly OutlineEvent[], revealed: ReadonlySet<number>): Row[] {
  const rows: Row[] = [];
  let run: OutlineEvent[] = [];
  const endRun = (): void => {
    if (run.length === 0) return;
    for (const group of groupsOf(run)) addGroup(rows, group, revealed);
    run = [];
  };
  for (const event of events) {
    if (!isQuiet(event) || event.branch !== run[0]?.branch) endRun();
    if (isQuiet(event)) run.push(event);
    else rows.push({ event });
  }
  endRun();
  return rows;
}

function addGroup(rows: Row[], events: readonly OutlineEvent[], revealed: ReadonlySet<number>): void {
  const [first] = events;
  if (!first) return;
  const isOpen = events.some(({ seq }) => revealed.has(seq));
  rows.push(events.length === 1 ? { event: first } : { event: first, fold: { events, isOpen } });
  if (events.length > 1 && isOpen) for (const event of events) rows.push({ event, isInFold: true });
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
  const ids = rows.map(idOf);
  return {
    count: rows.length,
    idAt: (index) => ids[index] ?? -1,
    indexOf: (id) => Math.max(0, lastAtOrBefore(ids, id, Number)),
    heightAt: (index) => EVENT_TYPES[rows[index]?.event.type ?? 'other'].height,
  };
}
