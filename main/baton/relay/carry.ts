import type { DurableItem, FailedAttempt, Marks, WorkDone } from '../../../shared/audit.ts';
import type { HistoryEvent, ToolCall } from '../../../shared/events.ts';
import { extractWork } from '../../analysis/attempts/extract.ts';
import { showsFailure } from '../../analysis/attempts/output.ts';
import type { AnnotatedEvent, Carried } from '../../analysis/durable/carried.ts';
import { extractDurableItems } from '../../analysis/durable/extract.ts';
import { itemId, placeOf } from '../../analysis/identity.ts';
import { type ToldAttempt, toldCommand } from '../contents/attempt-text.ts';
import type { Handover } from './handovers.ts';
import { carriedIn } from './received.ts';

// A baton's items and attempts are given to the extractors at the point where it arrived. Whatever ends an item of the
// session's own then ends a carried one too: the user lifts the rule, the failing test passes, the edit is undone.

function replayed(
  history: readonly HistoryEvent[],
  handovers: readonly Handover[],
  replay: (handover: Handover) => HistoryEvent[],
): HistoryEvent[] {
  return history.flatMap((event) => [...handovers.filter((one) => one.event === event).flatMap(replay), event]);
}

function standIn({ event: { key, seq, at, sessionId } }: Handover): Omit<HistoryEvent, 'kind' | 'text'> {
  return { key, seq, at, sessionId, copies: 1, records: [] };
}

/** The items that stand at the end, carried ones first. They end as they do in the drop report. */
export function itemsWithCarried(
  history: readonly HistoryEvent[],
  handovers: readonly Handover[],
  marks: Marks,
): DurableItem[] {
  const carriedBy = ({ baton, origin }: Handover): Carried[] => carriedIn(baton, origin);
  const annotated = history.map((event): AnnotatedEvent => {
    const carried = handovers.filter((one) => one.event === event).flatMap(carriedBy);
    return carried.length > 0 ? { ...event, received: { carried, remainder: event.text } } : event;
  });
  const standing = new Map(extractDurableItems(annotated, marks).map((item) => [item.id, item]));
  const carriedIds = handovers.flatMap(carriedBy).map(({ kind, text }) => itemId(kind, text));
  return [...new Set([...carriedIds, ...standing.keys()])].flatMap((id) => standing.get(id) ?? []);
}

function asCalls(handover: Handover, { changes, command, error }: ToldAttempt): HistoryEvent[] {
  const call = (tool: ToolCall, text: string): HistoryEvent => ({ ...standIn(handover), kind: 'tool', tool, text });
  const edits = changes.map(({ path, removed, added }) => ({
    path,
    change: 'modify' as const,
    replacements: [{ before: removed ?? '', after: added ?? '' }],
  }));
  return [
    call({ name: 'baton', action: 'edit', outcome: 'ok', edits }, ''),
    call({ name: 'baton', action: 'shell', outcome: 'failed', command }, error ?? ''),
  ];
}

/** A failure that does not, as one whose command was shortened, is carried as it was told. */
function comesBackInReplay(handover: Handover, told: ToldAttempt, cwd: string | null): boolean {
  if (told.outcome !== 'unresolved') return false;
  const { attempts } = extractWork(asCalls(handover, told), cwd);
  return attempts.some(({ changes }) => changes.length > 0 || told.changes.length === 0);
}

export function workWithCarried(
  history: readonly HistoryEvent[],
  handovers: readonly Handover[],
  cwd: string | null,
): WorkDone {
  const own = extractWork(history, cwd);
  if (handovers.length === 0) return own;
  const settled = new Map<ToldAttempt, FailedAttempt>();
  for (const handover of handovers) {
    for (const told of handover.baton.attempts) {
      if (!comesBackInReplay(handover, told, cwd)) settled.set(told, asAttempt(told, handover));
    }
  }
  const calls = (handover: Handover): HistoryEvent[] =>
    handover.baton.attempts.filter((told) => !settled.has(told)).flatMap((told) => asCalls(handover, told));
  const work = extractWork(replayed(history, handovers, calls), cwd);
  const standing = [...settled.values()].filter((attempt) => !hasPassedSince(attempt, history));
  return { ...work, attempts: [...standing, ...work.attempts], outcomesKnown: own.outcomesKnown };
}

/** By the command as the baton told it, which can be shortened. */
function hasPassedSince({ outcome, command, place }: FailedAttempt, history: readonly HistoryEvent[]): boolean {
  if (outcome !== 'unresolved') return false;
  const arrival = history.findIndex(({ sessionId, seq }) => sessionId === place.sessionId && seq === place.seq);
  const runs = history.slice(arrival + 1).filter((event) => event.kind === 'tool');
  const last = runs.findLast(({ tool }) => tool.command !== undefined && toldCommand(tool.command) === command);
  return last?.tool.outcome === 'ok' && !showsFailure(last.text);
}

function asAttempt({ followedBy: _doubt, ...told }: ToldAttempt, { event }: Handover): FailedAttempt {
  const place = placeOf(event);
  const change = told.changes.at(-1);
  const text = `${change?.added ? `\`${change.added}\`` : 'An edit'} in ${change?.path ?? 'the project'} fails \`${told.command}\``;
  return { ...told, id: itemId('attempt', text), text, place, changes: told.changes.map((one) => ({ ...one, place })) };
}
