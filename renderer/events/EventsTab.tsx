import './events.css';
import { type ReactNode, useMemo, useState } from 'react';
import type { Session } from '../../shared/sessions.ts';
import type { EventType } from '../../shared/timeline.ts';
import { changeParams, useAddress } from '../app/address.ts';
import { SessionStore } from '../store/SessionStore.tsx';
import { StoredTable } from '../store/StoredTable.tsx';
import { Chip } from '../timeline/Chip.tsx';
import { countTypes, describeStorage, EVENT_TYPES } from '../timeline/event-types.ts';
import { NoEvents } from '../timeline/NoEvents.tsx';
import type { Outlined } from '../timeline/queries.ts';
import { WithOutline } from '../timeline/WithOutline.tsx';
import { Segments } from '../ui/Segments.tsx';
import { EventTable } from './EventTable.tsx';
import { Findings } from './Findings.tsx';

export function EventsTab({ session }: { readonly session: Session }): ReactNode {
  return (
    <div className="events">
      <Findings id={session.id} />
      <SessionStore session={session} />
      <WithOutline session={session}>
        {(source) =>
          source.outline.events.length > 0 ? <FilteredEvents key={session.id} source={source} /> : <NoEvents />
        }
      </WithOutline>
    </div>
  );
}

const VIEWS = [
  ['once', 'Each once'],
  ['stored', 'As stored'],
] as const;

function FilteredEvents({ source }: { readonly source: Outlined }): ReactNode {
  const all = source.outline.events;
  const [chosen, setChosen] = useState<EventType>();
  const view = useAddress().params.view === 'stored' ? 'stored' : 'once';
  const counts = useMemo(() => countTypes(all), [all]);
  // A rewritten file may no longer have the chosen type.
  const type = counts.find(([counted]) => counted === chosen)?.[0];
  const events = useMemo(() => (type ? all.filter((event) => event.type === type) : all), [all, type]);
  return (
    <>
      <div className="chip-bar">
        <Chip label="All" isPressed={!type} onPress={() => setChosen(undefined)} />
        {counts.map(([one, count]) => (
          <Chip
            key={one}
            label={EVENT_TYPES[one].label}
            count={count}
            isPressed={one === type}
            onPress={() => setChosen(one === type ? undefined : one)}
          />
        ))}
        <div className="row push-right">
          <span className="muted figures">{describeStorage(events)}</span>
          <Segments label="View" value={view} choices={VIEWS} onChange={(next) => changeParams({ view: next })} />
        </div>
      </div>
      {view === 'stored' ? (
        <StoredTable key={type} source={source} events={events} />
      ) : (
        <EventTable source={source} events={events} filterName={type} />
      )}
    </>
  );
}
