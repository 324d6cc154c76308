import { type FetchQueryOptions, keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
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

function outlineQuery(id: string): FetchQueryOptions<Outline> {
  const queryKey = [LIVE, 'outline', id];
  return {
    queryKey,
    structuralSharing: false,
    async queryFn() {
      const known = queryClient.getQueryData<Outline>(queryKey);
      const query = known ? { generation: String(known.generation), revision: String(known.revision) } : {};
      return applyChanges(known, await unwrap(sessionApi.outline.$get({ param: { id }, query })));
    },
  };
}

export function useOutline(id: string): UseQueryResult<Outline> {
  return useQuery(outlineQuery(id));
}

/** Changes whenever an event of the page may have. */
function versionOf(id: string, outline: Outline, page: number): unknown[] {
  return [id, outline.generation, outline.pageRevisions[page]];
}

export function eventKey(name: string, { session, outline }: Outlined, seq: number): unknown[] {
  return [name, seq, ...versionOf(session.id, outline, pageOf(seq))];
}

export function eventParam({ session }: Outlined, seq: number): { id: string; seq: string } {
  return { id: session.id, seq: String(seq) };
}

function pageQuery(id: string, outline: Outline, page: number, delayMs = 0): FetchQueryOptions<TimelineEvent[]> {
  return {
    queryKey: ['event-page', page, ...versionOf(id, outline, page)],
    async queryFn({ signal }) {
      if (delayMs > 0) await pause(delayMs);
      signal.throwIfAborted();
      return unwrap(sessionApi['event-pages'][':page'].$get({ param: { id, page: String(page) } }));
    },
  };
}

/** The rows of one page share one request. */
export function useEvent({ session, outline }: Outlined, seq: number): UseQueryResult<TimelineEvent | undefined> {
  return useQuery({
    ...pageQuery(session.id, outline, pageOf(seq), PAGE_DELAY_MS),
    placeholderData: keepPreviousData,
    select: (events) => events[seq % PAGE_EVENTS],
  });
}

/** Each of these would otherwise be asked for only once the one before it has been drawn. A view tells of a failure. */
export async function prefetchOpening(id: string): Promise<void> {
  const outline = await queryClient.fetchQuery(outlineQuery(id)).catch(() => undefined);
  if (outline?.events.length) await queryClient.prefetchQuery(pageQuery(id, outline, 0));
}
