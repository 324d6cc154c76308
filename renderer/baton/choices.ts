import { type BatonRequest, BUDGET } from '../../shared/baton.ts';
import { createStore } from '../ui/store.ts';

export type Choices = Required<Omit<BatonRequest, 'id'>>;

const USUAL: Choices = { budget: BUDGET.usual, to: 'any', off: [], on: [] };

/** By session, for as long as the window is open, so that the header's button copies what the tab shows. */
const chosen = createStore<Readonly<Record<string, Choices>>>({});

export function choicesFor(sessionId: string): Choices {
  return chosen.get()[sessionId] ?? USUAL;
}

export function useChoices(sessionId: string): Choices {
  return chosen.use()[sessionId] ?? USUAL;
}

export function choose(sessionId: string, change: Partial<Choices>): void {
  chosen.set({ ...chosen.get(), [sessionId]: { ...choicesFor(sessionId), ...change } });
}

/** Switching on an item that had no room puts it before the others. */
export function switchItem(sessionId: string, itemId: string, isOn: boolean): void {
  const { off, on } = choicesFor(sessionId);
  const without = (ids: readonly string[]): string[] => ids.filter((id) => id !== itemId);
  if (!isOn) choose(sessionId, { off: [...without(off), itemId], on: without(on) });
  else choose(sessionId, { off: without(off), on: [...without(on), itemId] });
}
