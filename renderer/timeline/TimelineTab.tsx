import type { ReactNode } from 'react';
import type { Session } from '../../shared/sessions.ts';
import { NoEvents } from './NoEvents.tsx';
import { Timeline } from './Timeline.tsx';
import { WithOutline } from './WithOutline.tsx';

export function TimelineTab({ session }: { readonly session: Session }): ReactNode {
  return (
    <WithOutline session={session}>
      {(source) => (source.outline.events.length > 0 ? <Timeline key={session.id} source={source} /> : <NoEvents />)}
    </WithOutline>
  );
}
