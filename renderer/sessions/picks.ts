import type { MouseEvent } from 'react';
import { createStore } from '../ui/store.ts';

/** The sessions that are picked for a common total, in the order of picking. The open session is another matter. */
export const picks = createStore<readonly string[]>([]);

export function togglePick(id: string): void {
  const picked = picks.get();
  picks.set(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id]);
}

/** As in a file manager: Ctrl or Cmd adds one to the open session, and Shift adds all up to it. */
export function pickByClick(event: MouseEvent, id: string, listed: readonly string[], open: string | undefined): void {
  if (!event.ctrlKey && !event.metaKey && !event.shiftKey) return;
  event.preventDefault();
  if (picks.get().length === 0 && open && open !== id && listed.includes(open)) picks.set([open]);
  const [from, to] = [listed.indexOf(picks.get().at(-1) ?? id), listed.indexOf(id)];
  if (!event.shiftKey || from < 0) togglePick(id);
  else picks.set([...new Set([...picks.get(), ...listed.slice(Math.min(from, to), Math.max(from, to) + 1)])]);
}
