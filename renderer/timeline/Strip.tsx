import './strip.css';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useMemo, useState } from 'react';
import { formatCompact, formatCount } from '../../shared/format.ts';
import { lastAtOrBefore } from '../../shared/sorted.ts';
import { EVENT_TYPES } from './event-types.ts';
import type { Outlined } from './queries.ts';
import { STRIP, stripShapes } from './strip-shapes.ts';
import { timeIn } from './summary.ts';

interface Props {
  readonly source: Outlined;
  /** The first and last events in view. */
  readonly inView: readonly [first: number, last: number];
  /** `middle`: put the event in the middle of the view, and not at its top. */
  readonly onSeek: (seq: number, middle: boolean) => void;
}

const VIEW_BOX = `0 0 ${STRIP.width} ${STRIP.height}`;
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -0.02,
  ArrowRight: 0.02,
  PageUp: -0.1,
  PageDown: 0.1,
  Home: -1,
  End: 1,
};

function describePeak(peak: number | null, limit: number | null): string {
  if (peak === null) return 'Context size is not recorded';
  return `Context, peak ${formatCompact(peak)}${limit ? ` of ${formatCompact(limit)}` : ' tokens'}`;
}

function describeMoment({ session, outline }: Outlined, seq: number): string {
  const event = outline.events[seq];
  if (!event) return '';
  const point = outline.context[lastAtOrBefore(outline.context, seq, ([from]) => from)];
  const facts = [
    event.at !== null && timeIn(session, event.at),
    point && `${formatCompact(point[1])} tokens`,
    event.failed ? 'Error' : EVENT_TYPES[event.type].label,
  ];
  return facts.filter(Boolean).join(' · ');
}

/** The whole session at a glance, and a way to move through it. */
export function Strip({ source, inView: [first, last], onSeek }: Props): ReactNode {
  const { events, context, contextWindow } = source.outline;
  const shapes = useMemo(() => stripShapes(events, context), [events, context]);
  const [pointed, setPointed] = useState<number>();
  const within = (seq: number): number => Math.max(0, Math.min(events.length - 1, Math.floor(seq)));
  const share = (count: number): string => `${(100 * count) / events.length}%`;

  function onPointer(event: PointerEvent<HTMLElement>): void {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const seq = within(((event.clientX - left) / width) * events.length);
    if (event.type === 'pointerdown' && event.button === 0) event.currentTarget.setPointerCapture(event.pointerId);
    if (event.currentTarget.hasPointerCapture(event.pointerId)) onSeek(seq, true);
    setPointed(seq);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    onSeek(within(first + Math.sign(step) * Math.max(Math.abs(step) * events.length, last - first, 1)), false);
  }

  const width = `max(10px, ${share(last - first + 1)})`;
  return (
    <div
      className="strip"
      data-flat={shapes.peak === null || undefined}
      role="slider"
      tabIndex={0}
      aria-label="Place in the session"
      aria-valuemin={0}
      aria-valuemax={events.length - 1}
      aria-valuenow={first}
      aria-valuetext={`Event ${formatCount(first + 1)} of ${formatCount(events.length)}`}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onPointerLeave={() => setPointed(undefined)}
      onKeyDown={onKeyDown}
    >
      <div className="strip-label figures truncate">
        {pointed === undefined ? describePeak(shapes.peak, contextWindow) : describeMoment(source, pointed)}
      </div>
      <svg className="strip-curve" viewBox={VIEW_BOX} preserveAspectRatio="none" aria-hidden="true">
        <path className="strip-area" d={shapes.area} />
        <path className="strip-line" d={shapes.line} />
        <path className="strip-compactions" d={shapes.compactions} />
      </svg>
      <svg className="strip-ticks" viewBox={VIEW_BOX} preserveAspectRatio="none" aria-hidden="true">
        {Object.entries(shapes.ticks).map(([kind, path]) => (
          <path key={kind} className={`strip-${kind}`} d={path} />
        ))}
      </svg>
      {last - first + 1 < events.length && (
        <div className="strip-view" style={{ width, left: `min(${share(first)}, 100% - ${width})` }} />
      )}
    </div>
  );
}
