import { ChevronRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { StoredCopies } from '../events/StoredCopies.tsx';
import { EVENT_BADGES } from './additions.ts';
import { EventView } from './EventView.tsx';
import { EVENT_TYPES } from './event-types.ts';
import { InlineFailure } from './InlineFailure.tsx';
import type { OpenActions } from './open-rows.ts';
import type { OutlineEvent } from './outline.ts';
import { type Outlined, useEvent } from './queries.ts';
import { describeFold, type Row } from './rows.ts';

interface EventRowProps {
  readonly source: Outlined;
  readonly outlined: OutlineEvent;
  readonly isOpen: boolean;
  readonly showsCopies: boolean;
  readonly actions: OpenActions;
}

export const EventRow = memo(function EventRow(props: EventRowProps): ReactNode {
  const { source, outlined, isOpen, showsCopies, actions } = props;
  const { seq, type } = outlined;
  const query = useEvent(source, seq);
  const event = query.data;
  if (query.error) return <InlineFailure query={query} />;
  if (!event) return <div className="timeline-waiting" style={{ height: EVENT_TYPES[type].height }} />;
  const badges = (
    <>
      {Object.entries(EVENT_BADGES).map(([name, EventBadge]) => (
        <EventBadge key={name} session={source.session} event={event} />
      ))}
      {event.copies > 1 && (
        <button
          type="button"
          className="badge timeline-copies"
          aria-label={`Stored ${event.copies} times`}
          title={`Stored ${event.copies} times. Show the copies`}
          aria-expanded={showsCopies}
          onClick={() => actions.toggle('copies', seq)}
        >
          ×{event.copies}
        </button>
      )}
    </>
  );
  return (
    <>
      <EventView
        source={source}
        event={event}
        isOpen={isOpen}
        onToggle={() => actions.toggle('bodies', seq)}
        badges={badges}
      />
      {showsCopies && <StoredCopies source={source} seq={seq} />}
    </>
  );
});

interface FoldRowProps {
  readonly fold: NonNullable<Row['fold']>;
  readonly actions: OpenActions;
}

export const FoldRow = memo(function FoldRow({ fold: { events, isOpen }, actions }: FoldRowProps): ReactNode {
  return (
    <button
      type="button"
      className="timeline-fold"
      aria-expanded={isOpen}
      onClick={() => actions.setFold(events, !isOpen)}
    >
      <ChevronRight className="disclosure" />
      <span className="truncate">{describeFold(events)}</span>
    </button>
  );
});
