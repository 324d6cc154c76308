import { useMemo, useState } from 'react';
import type { OutlineEvent } from './outline.ts';

/** Sets of `seq`. They live above the rows, which come and go as the reader scrolls. */
export interface OpenRows {
  readonly bodies: ReadonlySet<number>;
  readonly copies: ReadonlySet<number>;
  /** Events that keep their fold open. */
  readonly revealed: ReadonlySet<number>;
}

export interface OpenActions {
  toggle(what: 'bodies' | 'copies', seq: number): void;
  /** Takes the event out of any fold, and opens it. */
  open(seq: number): void;
  reveal(seq: number): void;
  setFold(events: readonly OutlineEvent[], isOpen: boolean): void;
}

export const NOTHING_OPEN: OpenRows = { bodies: new Set(), copies: new Set(), revealed: new Set() };

function including(set: ReadonlySet<number>, seq: number): ReadonlySet<number> {
  return set.has(seq) ? set : new Set(set).add(seq);
}

export function toggled(set: ReadonlySet<number>, seq: number): ReadonlySet<number> {
  const next = new Set(set);
  return next.delete(seq) ? next : next.add(seq);
}

export function useOpenRows(initial: OpenRows): [OpenRows, OpenActions] {
  const [rows, setRows] = useState(initial);
  const actions = useMemo((): OpenActions => {
    const change = (seq: number, changes: (now: OpenRows) => Partial<OpenRows>): void =>
      setRows((now) => ({ ...now, revealed: including(now.revealed, seq), ...changes(now) }));
    return {
      toggle: (what, seq) => change(seq, (now) => ({ [what]: toggled(now[what], seq) })),
      open: (seq) => change(seq, (now) => ({ bodies: including(now.bodies, seq) })),
      reveal: (seq) => change(seq, () => ({})),
      setFold: (events, isOpen) =>
        setRows((now) => {
          const revealed = new Set(now.revealed);
          for (const { seq } of events) revealed[isOpen ? 'add' : 'delete'](seq);
          return { ...now, revealed };
        }),
    };
  }, []);
  return [rows, actions];
}
