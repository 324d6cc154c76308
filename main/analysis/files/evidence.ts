import type { FileEdit } from '../../../shared/events.ts';
import type { Doubt, FileMoment, FileStep } from '../../../shared/files.ts';
import { doubtsAt } from './doubts.ts';
import { joinReads } from './joined-reads.ts';
import type { FileHistory } from './touches.ts';

/** The whole file as the transcript has it; null once it is deleted. */
export interface Sighting {
  readonly type: 'sighting';
  readonly seq: number;
  readonly content: string | null;
  readonly isListing?: boolean;
  /** The reads that it is joined from, of which `seq` is the last. */
  readonly parts?: readonly number[];
}

/** A change that cannot be replayed in either direction. */
export type Gap = Doubt & { readonly type: 'gap' };

export type Passage =
  { readonly type: 'edit'; readonly seq: number; readonly edit: FileEdit } | (Doubt & { readonly type: 'doubt' });

type Fact = Sighting | Gap | Passage;

/** What lies between a moment and the nearest sighting on one side of it, nearest first. */
export interface Trail {
  readonly passages: readonly Passage[];
  /** Absent where the session begins or ends first. */
  readonly end?: Sighting | Gap;
}

function factsOfEdit(edit: FileEdit, { seq, act }: FileStep): Fact[] {
  const seen = (content: string | null | undefined): Fact[] =>
    content === undefined ? [] : [{ type: 'sighting', seq, content }];
  const gap = (reason: string): Fact => ({ type: 'gap', seq, reason });
  const { contentBefore, contentAfter, change, patch, replacements } = edit;
  if (act === 'move' || change === 'delete') {
    return [...seen(contentBefore), gap('It was removed, and its content was not stored.'), ...seen(null)];
  }
  const isReplayable = patch || (change === 'modify' && replacements?.length);
  const lost = change === 'write' ? 'It was written whole, over whatever was there.' : 'A change to it was not stored.';
  const isOnlyMoved = act === 'arrival' && !isReplayable;
  const made: Fact[] = isOnlyMoved ? [] : [isReplayable ? { type: 'edit', seq, edit } : gap(lost)];
  return [...seen(contentBefore), ...made, ...seen(contentAfter)];
}

/** In the order in which they happened. */
function factsAt(history: FileHistory, position: number, path: string): Fact[] {
  const step = history.touches[position]?.steps.get(path);
  if (!step || step.outcome === 'failed') return [];
  const { seq } = step;
  const call = history.callAt(seq);
  if (step.act === 'read') {
    const whole = call?.fileContent === undefined ? joinReads(history, position, path) : { content: call.fileContent };
    return whole ? [{ type: 'sighting', seq, ...whole, isListing: true }] : [];
  }
  const edits = step.edits.flatMap((index) => call?.edits?.[index] ?? []);
  const facts = (edits.length > 0 ? edits : [{ path: '', change: 'modify' } as const]).flatMap((edit) =>
    factsOfEdit(edit, step),
  );
  const unanswered: Fact = { type: 'doubt', seq, reason: 'No result of an edit was stored, so it may not have run.' };
  return step.outcome === 'none' ? [...facts, unanswered] : facts;
}

function doubts({ touches }: FileHistory, position: number, path: string): Fact[] {
  return doubtsAt(touches, position, path).map(({ seq, reason }) => ({ type: 'doubt', seq, reason }));
}

function isArrival(step: FileStep | undefined): step is FileStep & { readonly otherPath: string } {
  return step?.act === 'arrival' && step.outcome !== 'failed';
}

/** A call's record of what it found lies on both sides of the moment before it. */
function* earlier(history: FileHistory, start: number, { path, side }: FileMoment): Generator<Fact> {
  let name = path;
  for (let position = start; position >= 0; position--) {
    const step = history.touches[position]?.steps.get(name);
    const facts = factsAt(history, position, name);
    const found = facts[0]?.type === 'sighting' ? [facts[0]] : [];
    yield* position === start && side === 'before' ? found : facts.toReversed();
    yield* doubts(history, position, name);
    if (isArrival(step)) name = step.otherPath;
  }
}

function* later(history: FileHistory, start: number, { path, side }: FileMoment): Generator<Fact> {
  for (let position = side === 'before' ? start : start + 1; position < history.touches.length; position++) {
    const step = history.touches[position]?.steps.get(path);
    if (position > start) yield* doubts(history, position, path);
    if (position > start && isArrival(step)) yield { type: 'gap', seq: step.seq, reason: 'Another file replaced it.' };
    yield* factsAt(history, position, path);
  }
}

function trailOf(facts: Iterable<Fact>): Trail {
  const passages: Passage[] = [];
  for (const fact of facts) {
    if (fact.type === 'sighting' || fact.type === 'gap') return { passages, end: fact };
    passages.push(fact);
  }
  return { passages };
}

/** `position` is that of the moment's call among the touches. */
export function trailsFrom(history: FileHistory, position: number, moment: FileMoment): { past: Trail; future: Trail } {
  return { past: trailOf(earlier(history, position, moment)), future: trailOf(later(history, position, moment)) };
}
