import type { DurableItem, FailedAttempt, Marks, StatedKind, WorkDone } from '../../../shared/audit.ts';
import type { HistoryEvent, ToolCall } from '../../../shared/events.ts';
import { extractWork } from '../../analysis/attempts/extract.ts';
import { showsFailure } from '../../analysis/attempts/output.ts';
import { adviceIn } from '../../analysis/durable/advice.ts';
import { LIST_TITLES } from '../../analysis/durable/carried.ts';
import { extractDurableItems } from '../../analysis/durable/extract.ts';
import { itemId, placeOf } from '../../analysis/identity.ts';
import { type ToldAttempt, toldCommand } from '../contents/attempt-text.ts';
import { readStated } from '../contents/stated-text.ts';
import type { Handover } from './handovers.ts';

// A baton's items are replayed to the extractor as events at the point where it arrived. Whatever ends an item of the
// session's own then ends a carried one too: the user lifts the rule, the failing test passes, the edit is undone.

const KINDS = Object.keys(LIST_TITLES) as StatedKind[];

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

function asPrompt(handover: Handover): HistoryEvent[] {
  const list = (kind: StatedKind): string =>
    [`${LIST_TITLES[kind]}:`, ...handover.baton.stated[kind].map((line) => `- ${readStated(line).text}`)].join('\n');
  return [{ ...standIn(handover), kind: 'prompt', text: KINDS.map(list).join('\n\n') }];
}

/** The items that stand at the end. Carried ones keep the baton's wording, whatever the extractor makes of it. */
export function itemsWithCarried(
  history: readonly HistoryEvent[],
  handovers: readonly Handover[],
  marks: Marks,
): DurableItem[] {
  const standing = extractDurableItems(replayed(history, handovers, asPrompt), marks);
  const standingIds = new Set(standing.map(({ id }) => id));
  const echoIds = new Set<string>();
  const carried = handovers.flatMap((handover) => {
    const echoes = extractDurableItems(asPrompt(handover));
    for (const { id } of echoes) echoIds.add(id);
    const stands = (text: string): boolean => {
      const own = echoes.filter((echo) => text.includes(echo.text));
      return own.length === 0 || own.some(({ id }) => standingIds.has(id));
    };
    const place = placeOf(handover.event);
    const advice = adviceIn(handover.baton.stated.constraint.join('\n'));
    return KINDS.flatMap((kind) =>
      handover.baton.stated[kind]
        .map(readStated)
        .filter(({ text }) => stands(text))
        .map(
          (said): DurableItem => ({
            ...said,
            ...(kind === 'constraint' && advice),
            id: itemId(kind, said.text),
            kind,
            gist: said.text,
            speaker: 'user',
            place,
          }),
        ),
    );
  });
  return [
    ...carried.filter(({ id }) => !marks.dismissed.includes(id)),
    ...standing.filter(({ id }) => !echoIds.has(id)),
  ];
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
