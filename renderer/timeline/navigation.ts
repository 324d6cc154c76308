import { useCallback, useLayoutEffect, useRef, useState } from 'react';
import { useAddress } from '../app/address.ts';
import { useCommand } from '../commands/commands.ts';
import { toast } from '../ui/toast.tsx';
import type { AnchoredRows } from '../ui/useAnchoredRows.ts';
import { type Filter, PROMPTS } from './filters.ts';
import type { OpenActions } from './open-rows.ts';
import type { OutlineEvent } from './outline.ts';
import { rowIdOf } from './rows.ts';

interface Parts {
  readonly events: readonly OutlineEvent[];
  /** The first and last events in view. */
  readonly inView: readonly [first: number, last: number];
  readonly filter: Filter | undefined;
  readonly setFilter: (filter: Filter | undefined) => void;
  readonly show: AnchoredRows<HTMLElement>['show'];
  readonly actions: OpenActions;
  /** Where the reader was on their last visit. An event in the address goes before it. */
  readonly lastPlace: number | undefined;
}

interface Navigation {
  /** The highlighted event. */
  readonly current: number | undefined;
  /** The address names this event, which the session does not have. */
  readonly missing: string | undefined;
  readonly changeFilter: (filter: Filter | undefined) => void;
}

/** Leaves a glimpse of what came before. */
const MARGIN = 48;

/** Moves through the timeline by the address, by next and previous, and across a change of filter. */
export function useNavigation({ events, inView, filter, setFilter, show, actions, lastPlace }: Parts): Navigation {
  const [first, last] = inView;
  const { event: linked, visit } = useAddress().params;
  const linkedSeq = linked !== undefined && /^\d+$/.test(linked) ? events[Number(linked)]?.seq : undefined;
  const returnTo = useRef(lastPlace);
  const [current, setCurrent] = useState<number>();

  const goTo = useCallback(
    (seq: number) => {
      actions.reveal(seq);
      setCurrent(seq);
      show(rowIdOf(seq), MARGIN);
    },
    [actions, show],
  );

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new visit goes to the same event again
  useLayoutEffect(() => {
    if (returnTo.current !== undefined) show(rowIdOf(returnTo.current));
    returnTo.current = undefined;
    if (linkedSeq === undefined) return;
    setFilter(undefined);
    actions.open(linkedSeq);
    goTo(linkedSeq);
  }, [linkedSeq, visit, goTo, actions, setFilter, show]);

  const currentInView = current !== undefined && current >= first && current <= last ? current : undefined;

  function step(direction: 'next' | 'previous'): void {
    const { matches, stop } = filter ?? PROMPTS;
    const found =
      direction === 'next'
        ? events.find((event) => event.seq > (currentInView ?? first - 1) && matches(event))
        : events.findLast((event) => event.seq < (currentInView ?? first) && matches(event));
    if (found) goTo(found.seq);
    else toast(`No ${direction === 'next' ? 'later' : 'earlier'} ${stop}`);
  }
  useCommand('nextEvent', () => step('next'));
  useCommand('previousEvent', () => step('previous'));

  const changeFilter = useCallback(
    (next: Filter | undefined) => {
      setFilter(next);
      if (currentInView !== undefined) show(rowIdOf(currentInView), MARGIN);
    },
    [currentInView, setFilter, show],
  );
  return { current, missing: linkedSeq === undefined ? linked : undefined, changeFilter };
}
