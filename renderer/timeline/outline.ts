import {
  type ContextPoint,
  EVENT_FLAGS,
  EVENT_TYPES,
  type EventType,
  type OutlineChanges,
  type OutlineColumns,
  type OutlinePage,
  PAGE_EVENTS,
  TYPE_STEP,
} from '../../shared/timeline.ts';

export type Branch = 'abandoned' | 'inherited' | null;

export interface OutlineEvent {
  readonly seq: number;
  readonly type: EventType;
  readonly failed: boolean;
  readonly branch: Branch;
  readonly copies: number;
  readonly at: number | null;
}

/** Every event of a session, without its text. */
export interface Outline extends Pick<OutlineChanges, 'generation' | 'revision' | 'contextWindow' | 'children'> {
  /** An event's index is its `seq`. */
  readonly events: readonly OutlineEvent[];
  /** The latest change on each page of bodies. */
  readonly pageRevisions: readonly number[];
  readonly context: readonly ContextPoint[];
}

function branchOf(flags: number): Branch {
  if (flags & EVENT_FLAGS.abandoned) return 'abandoned';
  return flags & EVENT_FLAGS.inherited ? 'inherited' : null;
}

function putPage(events: OutlineEvent[], [page, , start, columns]: OutlinePage): void {
  const [codes, copies, sinceStart]: OutlineColumns = JSON.parse(columns);
  for (let index = 0; index < codes.length; index++) {
    const seq = page * PAGE_EVENTS + index;
    const code = codes[index] ?? 0;
    const since = sinceStart[index] ?? null;
    events[seq] = {
      seq,
      type: EVENT_TYPES[Math.floor(code / TYPE_STEP)] ?? 'other',
      failed: (code & EVENT_FLAGS.failed) !== 0,
      branch: branchOf(code),
      copies: copies[index] ?? 1,
      at: since === null ? null : start + since,
    };
  }
}

/** What did not change keeps its identity, so that nothing is worked out again from it. */
export function applyChanges(
  earlier: Outline | undefined,
  { pages, count, context, ...facts }: OutlineChanges,
): Outline {
  const known = earlier?.generation === facts.generation ? earlier : undefined;
  const kept = { ...facts, context: context ?? known?.context ?? [] };
  if (known && pages.length === 0) return { ...known, ...kept };
  const events = known?.events.slice(0, count) ?? new Array<OutlineEvent>(count);
  const pageRevisions = known?.pageRevisions.slice() ?? [];
  for (const page of pages) {
    const [number, revision] = page;
    putPage(events, page);
    pageRevisions[number] = revision;
  }
  return { ...kept, events, pageRevisions };
}
