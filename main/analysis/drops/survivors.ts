import type { Place } from '../../../shared/audit.ts';
import { isOwnBrief } from '../../../shared/baton-mark.ts';
import type { HistoryEvent, KeptContext } from '../../../shared/events.ts';
import type { AnnotatedEvent } from '../durable/carried.ts';
import { bareWords } from '../text/wording.ts';

export type CompactionEvent = HistoryEvent & { readonly kind: 'compaction' };

/** What the model had after a compaction, besides the summary. */
export interface Survivors {
  /** The bare words of every message that was sent again. */
  readonly words: string;
  /** Those of the brief that our hook gave after the compaction, which are not among `words`. */
  readonly hookWords: string;
  readonly anchors: readonly { readonly label: string; readonly text: string }[];
  readonly keepsEvent: (place: Place) => boolean;
}

/** The estimate that harnesses themselves use for these budgets. */
const BYTES_PER_TOKEN = 4;

export function survivorsOf(
  event: CompactionEvent,
  before: readonly AnnotatedEvent[],
  after: readonly HistoryEvent[],
): Survivors {
  const { kept } = event.compaction;
  const events = keptEvents(kept, before);
  const prompts = before.filter(({ kind }) => kind === 'prompt').map(({ text }) => text);
  const modelTurn = after.findIndex(({ kind }) => kind !== 'context' && kind !== 'notice' && kind !== 'prompt');
  const attached = after.slice(0, modelTurn < 0 ? undefined : modelTurn).filter(({ kind }) => kind === 'context');
  const texts = [
    ...events.flatMap(saidIn),
    ...(kept.texts ?? []),
    ...withinBudget(prompts.toReversed(), kept.prompts?.newestTokens ?? 0),
    ...withinBudget(prompts, kept.prompts?.oldestTokens ?? 0),
    ...attached.flatMap((context) => (isAnchor(context) || isOwnBrief(context) ? [] : context.text)),
  ];
  const anchors = new Map([...before, ...attached].filter(isAnchor).map(({ label, text }) => [label, { label, text }]));
  const places = new Set(events.map(({ sessionId, seq }) => `${sessionId} ${seq}`));
  return {
    words: texts.map(bareWords).join(' | '),
    hookWords: attached
      .filter(isOwnBrief)
      .map(({ text }) => bareWords(text))
      .join(' | '),
    anchors: [...anchors.values()],
    keepsEvent: ({ sessionId, seq }) => places.has(`${sessionId} ${seq}`),
  };
}

function isAnchor(event: HistoryEvent): event is HistoryEvent & { readonly kind: 'context' } {
  return event.kind === 'context' && event.anchor === true;
}

/** Keys are unique only within a session, so the nearest event with a key is the one that is meant. */
function keptEvents({ eventKeys = [], fromKey }: KeptContext, before: readonly AnnotatedEvent[]): AnnotatedEvent[] {
  const positions = new Map(before.map(({ key }, position) => [key, position]));
  const tail = before.slice(positions.get(fromKey ?? '') ?? before.length);
  return [...eventKeys.flatMap((key) => before[positions.get(key) ?? -1] ?? []), ...tail];
}

function saidIn(event: AnnotatedEvent): string[] {
  if (event.kind === 'tool') return (event.tool.todos ?? event.received?.carried ?? []).map(({ text }) => text);
  return event.kind === 'prompt' || event.kind === 'reply' || event.kind === 'context' ? [event.text] : [];
}

/** The prompt that crosses the budget is cut, each harness in its own way, so none of it is counted on. */
function withinBudget(prompts: readonly string[], tokens: number): string[] {
  let left = tokens;
  return prompts.filter((text) => {
    left -= Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
    return left >= 0;
  });
}
