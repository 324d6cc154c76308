import { useVirtualizer } from '@tanstack/react-virtual';
import {
  type CSSProperties,
  type KeyboardEvent,
  type MouseEvent,
  type RefObject,
  useCallback,
  useDeferredValue,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { useCommand } from '../commands/commands.ts';

/** Keep it in a memo: a new list is measured anew. */
export interface RowList {
  readonly count: number;
  readonly idAt: (index: number) => number;
  /** For an id that is no longer listed: the row that stands in its place. */
  readonly indexOf: (id: number) => number;
  /** A guess in pixels, used until the row is drawn. */
  readonly heightAt: (index: number) => number;
}

/** The reader's place: a row, and how far the top of the view is below the top of that row. */
type Place = { readonly id: number; readonly offset: number } | 'end';

interface DrawnRow {
  readonly id: number;
  readonly index: number;
  readonly props: { ref: (node: HTMLElement | null) => void; 'data-index': number; style: CSSProperties };
}

export interface AnchoredRows<Scroller> {
  readonly scrollerProps: {
    readonly ref: RefObject<Scroller | null>;
    readonly onScrollCapture: () => void;
    readonly onKeyDownCapture: (event: KeyboardEvent) => void;
    readonly onClickCapture: (event: MouseEvent) => void;
  };
  readonly height: number;
  readonly drawn: readonly DrawnRow[];
  /** The indexes of the first and last rows in view. */
  readonly inView: readonly [first: number, last: number];
  /** Brings a row to `margin` pixels below the top, and keeps it there while the rows around it load. */
  readonly show: (id: number, margin?: number) => void;
  readonly showEnd: () => void;
}

/** A browser caps an element at 2^25 device pixels. A longer list is laid out one stretch at a time, around the reader. */
const STRETCH = 100_000;
const STRETCH_EDGE = 200;
const END_SLACK = 8;
const OVERSCAN = 8;

function stretchAround(index: number, from: number, count: number): number {
  const isInside = index >= from + STRETCH_EDGE && index < from + STRETCH - STRETCH_EDGE;
  return Math.max(0, Math.min(isInside ? from : index - STRETCH / 2, count - STRETCH));
}

/**
 * Virtual rows that keep the reader's place when rows load, open, come or go. When `growth` changes, a reader at the
 * end stays at the end. The library's own anchoring would also jump there when a row is opened.
 */
export function useAnchoredRows<Scroller extends HTMLElement>(list: RowList, growth: unknown): AnchoredRows<Scroller> {
  const scroller = useRef<Scroller>(null);
  const place = useRef<Place | null>(null);
  const seen = useRef({ top: 0, isAtEnd: false, growth });
  const [{ from }, setStretch] = useState({ from: 0 });
  const count = Math.max(0, Math.min(STRETCH, list.count - from));
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => list.idAt(from + index), [list, from]),
    estimateSize: (index) => list.heightAt(from + index),
    // The rows in view come first, and those around them once these are on screen.
    overscan: useDeferredValue(OVERSCAN, 0),
  });
  virtualizer.shouldAdjustScrollPositionOnItemSizeChange = () => false;
  const items = virtualizer.getVirtualItems();

  function holdRow(element: Scroller, index: number | undefined): void {
    const item = virtualizer.measurementsCache[index ?? -1];
    if (item) place.current = { id: list.idAt(from + item.index), offset: element.scrollTop - item.start };
  }

  function noteScroll(): void {
    const element = scroller.current;
    if (!element) return;
    const end = element.scrollHeight - element.clientHeight;
    const isReaders = Math.abs(element.scrollTop - Math.min(seen.current.top, end)) >= 1;
    if (!isReaders) return;
    holdRow(element, virtualizer.getVirtualItemForOffset(element.scrollTop)?.index);
    seen.current.top = element.scrollTop;
    seen.current.isAtEnd = end - element.scrollTop <= END_SLACK;
  }

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || list.count === 0) return;
    if (growth !== seen.current.growth && seen.current.isAtEnd) place.current = 'end';
    seen.current.growth = growth;
    const held = place.current ?? { id: list.idAt(0), offset: 0 };
    const index = held === 'end' ? list.count - 1 : list.indexOf(held.id);
    const wantedFrom = stretchAround(index, from, list.count);
    if (wantedFrom !== from) return setStretch({ from: wantedFrom });
    const end = element.scrollHeight - element.clientHeight;
    // The reader may have scrolled since the last scroll event.
    const drift = element.scrollTop - Math.min(seen.current.top, end);
    const start = virtualizer.measurementsCache[index - from]?.start ?? 0;
    const top = (held === 'end' ? end : start + held.offset) + drift;
    if (Math.abs(top - element.scrollTop) >= 1) element.scrollTop = top;
    if (Math.abs(drift) >= 1) holdRow(element, virtualizer.getVirtualItemForOffset(top)?.index);
    seen.current.top = element.scrollTop;
    seen.current.isAtEnd = end - element.scrollTop <= END_SLACK;
  });

  const moveTo = useCallback((next: Place) => {
    place.current = next;
    seen.current = { ...seen.current, top: scroller.current?.scrollTop ?? 0, isAtEnd: false };
    setStretch((stretch) => ({ ...stretch }));
  }, []);

  // The browser's own Home and End would stop at the edge of the stretch, or at a guessed height.
  const jumpTo = (end: 'first' | 'last'): void => {
    scroller.current?.focus();
    moveTo(end === 'last' ? 'end' : { id: list.idAt(0), offset: 0 });
  };
  useCommand('firstEvent', () => jumpTo('first'));
  useCommand('lastEvent', () => jumpTo('last'));

  return {
    scrollerProps: {
      ref: scroller,
      onScrollCapture: noteScroll,
      // Inside a text that scrolls, Home and End stay the browser's.
      onKeyDownCapture(event) {
        const isInText = event.target instanceof Element && event.target.closest('pre');
        if (isInText && (event.key === 'Home' || event.key === 'End')) event.stopPropagation();
      },
      onClickCapture({ target }) {
        const row = target instanceof Element ? target.closest<HTMLElement>('[data-index]') : null;
        if (row && scroller.current) holdRow(scroller.current, Number(row.dataset.index));
      },
    },
    height: virtualizer.getTotalSize(),
    drawn: items.map(({ index, start }) => ({
      id: list.idAt(from + index),
      index: from + index,
      props: {
        ref: virtualizer.measureElement,
        'data-index': index,
        style: { position: 'absolute', insetInline: 0, top: start },
      },
    })),
    inView: [from + (virtualizer.range?.startIndex ?? 0), from + (virtualizer.range?.endIndex ?? 0)],
    show: useCallback((id, margin = 0) => moveTo({ id, offset: -margin }), [moveTo]),
    showEnd: useCallback(() => moveTo('end'), [moveTo]),
  };
}
