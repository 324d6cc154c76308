import { plural } from '../../shared/format.ts';
import type { EventType } from '../../shared/timeline.ts';
import type { OutlineEvent } from './outline.ts';

interface TypeTraits {
  readonly label: string;
  readonly one: string;
  readonly many: string;
  /** An `aside` and a `routine` call can be folded away. */
  readonly weight: 'main' | 'routine' | 'aside';
  /** A first guess at its row, in pixels. */
  readonly height: number;
}

export const EVENT_TYPES: Record<EventType, TypeTraits> = {
  prompt: { label: 'Prompt', one: 'prompt', many: 'prompts', weight: 'main', height: 76 },
  reply: { label: 'Reply', one: 'reply', many: 'replies', weight: 'main', height: 56 },
  reasoning: { label: 'Reasoning', one: 'thought', many: 'thoughts', weight: 'aside', height: 26 },
  read: { label: 'Read', one: 'read', many: 'reads', weight: 'routine', height: 26 },
  edit: { label: 'Edit', one: 'edit', many: 'edits', weight: 'main', height: 100 },
  shell: { label: 'Run', one: 'run', many: 'runs', weight: 'routine', height: 26 },
  search: { label: 'Search', one: 'search', many: 'searches', weight: 'routine', height: 26 },
  todo: { label: 'Todos', one: 'todo list', many: 'todo lists', weight: 'main', height: 90 },
  delegate: { label: 'Agent', one: 'subagent', many: 'subagents', weight: 'main', height: 26 },
  other: { label: 'Tool', one: 'other', many: 'others', weight: 'routine', height: 26 },
  compaction: { label: 'Compaction', one: 'compaction', many: 'compactions', weight: 'main', height: 60 },
  context: { label: 'Context', one: 'piece of context', many: 'pieces of context', weight: 'aside', height: 26 },
  notice: { label: 'Notice', one: 'notice', many: 'notices', weight: 'main', height: 26 },
};

/** The types that occur, in the order of the table above. */
export function countTypes(events: readonly OutlineEvent[]): [type: EventType, count: number][] {
  const counts = new Map(Object.keys(EVENT_TYPES).map((type) => [type as EventType, 0]));
  for (const { type } of events) counts.set(type, (counts.get(type) ?? 0) + 1);
  return [...counts].filter(([, count]) => count > 0);
}

/** "142 events, stored 231 times". */
export function describeStorage(events: readonly OutlineEvent[]): string {
  const stored = events.reduce((sum, { copies }) => sum + copies, 0);
  const times = stored > events.length ? `stored ${plural(stored, 'time')}` : `${stored > 1 ? 'each ' : ''}stored once`;
  return `${plural(events.length, 'event')}, ${times}`;
}
