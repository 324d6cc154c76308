import type { ReactNode } from 'react';
import { typeOf } from '../../shared/timeline.ts';
import { EVENT_TYPES } from './event-types.ts';
import type { EventProps } from './queries.ts';
import { summaryOf, timeIn } from './summary.ts';

/** What the row gives the view of each kind of event. */
export interface ViewProps<Event> extends EventProps<Event> {
  readonly isOpen: boolean;
  readonly onToggle: () => void;
  /** The badges that any event can have. */
  readonly badges: ReactNode;
}

interface Props extends ViewProps<EventProps['event']> {
  /** At the right, before the badges. */
  readonly facts?: ReactNode;
  readonly children: ReactNode;
}

/** An event as one line that opens. */
export function EventLine({ source, event, isOpen, onToggle, badges, facts, children }: Props): ReactNode {
  const call = event.kind === 'tool' ? event.tool : undefined;
  const type = typeOf(event);
  const hint = [call?.name, event.at !== null && timeIn(source.session, event.at)].filter(Boolean).join(' · ');
  const isCode = call !== undefined && type !== 'todo' && type !== 'delegate';
  return (
    <>
      <div className="timeline-line" data-quiet={!call || undefined}>
        <button type="button" aria-expanded={isOpen} title={hint} onClick={onToggle}>
          <span className="timeline-verb">{type === 'reasoning' ? 'Thought' : EVENT_TYPES[type].label}</span>
          <span className={isCode ? 'truncate timeline-code' : 'truncate'}>{summaryOf(event, source.session)}</span>
        </button>
        {facts}
        {badges}
      </div>
      <div className="timeline-detail">{children}</div>
    </>
  );
}
