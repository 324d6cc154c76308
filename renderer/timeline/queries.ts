import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Session } from '../../shared/sessions.ts';
import { PAGE_EVENTS, pageOf, type TimelineEvent } from '../../shared/timeline.ts';
import { api, unwrap } from '../api/client.ts';
import { LIVE, queryClient } from '../api/queries.ts';
import { pause } from '../ui/pause.ts';
import { applyChanges, type Outline } from './outline.ts';

/** A session with its outline: what every row needs to fetch more of its event. */
export interface Outlined {
  readonly session: Session;
  readonly outline: Outline;
}

export interface EventProps<Event = TimelineEvent> {
  readonly source: Outlined;
  readonly event: Event;
}

const sessionApi = api.sessions[':id'];
export const eventApi = sessionApi.events[':seq'];

/** A drag along the strip passes hundreds of pages. Those that leave the view this soon are never asked for. */
const PAGE_DELAY_MS = 16;

export function useOutline(id: string): UseQueryResult<Outline> {
  const queryKey = [LIVE, 'outline', id];
  return useQuery({
    queryKey,
    structuralSharing: false,
    async queryFn() {
      const known = queryClient.getQueryData<Outline>(queryKey);
      const query = known ? { generation: String(known.generation), revision: String(known.revision) } : {};
      return applyChanges(known, await unwrap(sessionApi.outline.$get({ param: { id }, query })));
    },
  });
}

/** Changes whenever the event may have. */
function versionOf({ session, outline }: Outlined, seq: number): unknown[] {
  return [session.id, outline.generation, outline.pageRevisions[pageOf(seq)]];
}

export function eventKey(name: string, source: Outlined, seq: number): unknown[] {
  return [name, seq, ...versionOf(source, seq)];
}

export function eventParam({ session }: Outlined, seq: number): { id: string; seq: string } {
  return { id: session.id, seq: String(seq) };
}

/** The rows of one page share one request. */
export function useEvent(source: Outlined, seq: number): UseQueryResult<TimelineEvent | undefined> {
  const page = pageOf(seq);
  return useQuery({
    queryKey: ['event-page', page, ...versionOf(source, seq)],
    placeholderData: keepPreviousData,
    select: (events: readonly TimelineEvent[]) => events[seq % PAGE_EVENTS],
    async queryFn({ signal }) {
      await pause(PAGE_DELAY_MS);
      signal.throwIfAborted();
      return unwrap(sessionApi['event-pages'][':page'].$get({ param: { id: source.session.id, page: String(page) } }));
    },
  });
}
