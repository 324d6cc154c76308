import type { DurableItem } from '../../../shared/audit.ts';
import { TermIndex } from '../text/term-index.ts';
import type { Terms } from '../text/terms.ts';
import type { Hold } from './holds.ts';
import type { Certainty } from './standing.ts';

/** An item that still stands. */
export interface Held {
  readonly item: DurableItem;
  readonly terms: Terms;
  /** What it forbids only for now. */
  readonly putOff: { readonly verb: string; readonly object: string } | undefined;
  readonly hold: Hold | undefined;
  /** Of a hold on work that seemed part of a request: it lasts until a later prompt leads to an edit. */
  endsAtEdit?: true;
  /** Of a todo: how many edits the agent has made since it was said. */
  editsSince: number;
  /** Of a decision or a hold: how many prompts have followed it. */
  promptsSince: number;
  readonly certainty: Certainty;
}

const GROUPS = {
  all: () => true,
  todos: ({ item }) => item.kind === 'todo',
  decisions: ({ item }) => item.kind === 'decision',
  putOff: ({ putOff }) => putOff !== undefined,
  holds: ({ hold }) => hold !== undefined,
  /** An agent's possible items. If an edit follows them, they only described the work in hand. */
  passing: ({ item }) => item.speaker === 'agent' && item.inferred === true,
  /** The user's unsure items, until the agent has had its turn on them. */
  awaitingUptake: ({ item, certainty }) => item.speaker === 'user' && certainty !== 'sure',
} satisfies Record<string, (held: Held) => boolean>;

type Group = keyof typeof GROUPS;

/** The items that stand. A long session has thousands, so they are kept in the groups that an event can bear on. */
export class HeldItems {
  private readonly groups = new Map((Object.keys(GROUPS) as Group[]).map((group) => [group, new Set<Held>()]));
  private readonly byId = new Map<string, Held>();
  private readonly index = new TermIndex<Held>();

  /** In the order in which they were said. */
  in(group: Group): Held[] {
    return [...(this.groups.get(group) ?? [])];
  }

  withId(id: string): Held | undefined {
    return this.byId.get(id);
  }

  /** All that have `share` of `terms`, and some others. */
  mayCover(terms: Terms, share: number): Held[] {
    return this.index.mayCover(terms, share);
  }

  /** No other with its id may stand. */
  add(held: Held): void {
    for (const [group, members] of this.groups) if (GROUPS[group](held)) members.add(held);
    this.byId.set(held.item.id, held);
    this.index.add(held);
  }

  delete(held: Held): void {
    // It can be ended twice, and by then have been said anew.
    if (!this.groups.get('all')?.has(held)) return;
    for (const members of this.groups.values()) members.delete(held);
    this.byId.delete(held.item.id);
    this.index.delete(held);
  }

  copy(): HeldItems {
    const copy = new HeldItems();
    for (const held of this.in('all')) {
      const own = { ...held };
      copy.add(own);
      if (!this.groups.get('awaitingUptake')?.has(held)) copy.groups.get('awaitingUptake')?.delete(own);
    }
    return copy;
  }

  closeUptake(): void {
    this.groups.get('awaitingUptake')?.clear();
  }
}
