import { type RefObject, useEffect } from 'react';
import { type Matcher, marksIn } from '../../shared/search/marks.ts';
import type { MatchPlace } from '../../shared/search/results.ts';

/** One match. `fromEnd` counts back from its place's last, since an event's first line can repeat what follows. */
export interface Target extends MatchPlace {
  readonly fromEnd?: number;
}

const MOST_PER_ROW = 10_000;
const NOT_SESSION_TEXT =
  '.timeline-line > :not(button), .timeline-note, .timeline-verb, .timeline-more, .badge, .button, .diff-number, .diff-sign, .diff-more';
const BLOCK = 'p, li, pre, div, button, td, th, h1, h2, h3, h4, h5, h6';
const READER_ACTS = ['wheel', 'pointerdown', 'keydown'];

/** A match can span several nodes, as where code is coloured. */
function rangesIn(row: Element, match: Matcher): Range[] {
  const pieces: { node: Node; start: number }[] = [];
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  let text = '';
  let block: Element | null | undefined;
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest(NOT_SESSION_TEXT)) continue;
    const own = node.parentElement?.closest(BLOCK);
    if (own !== block) text += '\n';
    block = own;
    pieces.push({ node, start: text.length });
    text += node.nodeValue;
  }
  let at = 0;
  const point = (offset: number, isEnd: boolean): [Node, number] => {
    while ((pieces[at + 1]?.start ?? Number.POSITIVE_INFINITY) + Number(isEnd) <= offset) at++;
    const { node, start } = pieces[at] ?? { node: row, start: offset };
    return [node, Math.max(0, Math.min(offset - start, node.nodeValue?.length ?? 0))];
  };
  return marksIn(text, match, MOST_PER_ROW).map(([start, end]) => {
    const range = new Range();
    range.setStart(...point(start, false));
    range.setEnd(...point(end, true));
    return range;
  });
}

function rangeOf({ field, fromEnd }: Target, inRow: readonly Range[]): Range | undefined {
  const cutTextOf = ({ startContainer }: Range): string | undefined =>
    startContainer.parentElement?.closest<HTMLElement>('[data-cut]')?.dataset.cut;
  const ranges = inRow.filter((range) => cutTextOf(range) === field);
  return ranges[fromEnd === undefined ? 0 : Math.max(0, ranges.length - 1 - fromEnd)];
}

/** Scrolls the box of code around a match, and then the timeline, wherever it is out of view. */
function reveal(range: Range, scroller: Element): void {
  for (const box of [range.startContainer.parentElement?.closest('pre'), scroller]) {
    if (!box) continue;
    const [inner, outer] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 3;
  }
}

/**
 * Highlights matches in the timeline that holds `anchor`, as its rows come and go, without touching their markup.
 * The target is kept in view while its row loads, until the reader does something.
 */
export function useHighlights(
  anchor: RefObject<Element | null>,
  match: Matcher | undefined,
  target: Target | undefined,
): void {
  useEffect(() => {
    const scroller = anchor.current?.closest('.timeline')?.querySelector('.timeline-scroller');
    if (!scroller || !match) return undefined;
    const known = new WeakMap<Element, Range[]>();
    let isFollowing = true;
    const paint = (): void => {
      const all = new Highlight();
      let current: Range | undefined;
      for (const row of scroller.querySelectorAll<HTMLElement>('[data-seq]')) {
        const ranges = known.get(row) ?? rangesIn(row, match);
        known.set(row, ranges);
        for (const range of ranges) all.add(range);
        if (target && row.dataset.seq === String(target.seq)) current = rangeOf(target, ranges);
      }
      CSS.highlights.set('match', all);
      CSS.highlights.set('current-match', Object.assign(new Highlight(...(current ? [current] : [])), { priority: 1 }));
      if (current && isFollowing) reveal(current, scroller);
    };
    let frame = requestAnimationFrame(paint);
    const observer = new MutationObserver((changes) => {
      for (const { target: node } of changes) {
        const row = (node instanceof Element ? node : node.parentElement)?.closest('[data-seq]');
        if (row) known.delete(row);
      }
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(paint);
    });
    observer.observe(scroller, { childList: true, characterData: true, subtree: true });
    const listening = new AbortController();
    const letGo = (): void => {
      isFollowing = false;
    };
    for (const act of READER_ACTS) addEventListener(act, letGo, { capture: true, signal: listening.signal });
    return () => {
      listening.abort();
      observer.disconnect();
      cancelAnimationFrame(frame);
      CSS.highlights.delete('match');
      CSS.highlights.delete('current-match');
    };
  }, [anchor, match, target]);
}
