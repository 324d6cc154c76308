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

async function fetchOpening(id: string): Promise<Outline> {
  const opening = await unwrap(sessionApi.opening.$get({ param: { id } }));
  const outline = applyChanges(undefined, opening.outline);
  queryClient.setQueryData(pageKey(id, outline, 0), opening.firstPage);
  return outline;
}

function outlineQuery(id: string): FetchQueryOptions<Outline> {
  const queryKey = [LIVE, 'outline', id];
  return {
    queryKey,
    structuralSharing: false,
    async queryFn() {
      const known = queryClient.getQueryData<Outline>(queryKey);
      if (!known) return fetchOpening(id);
      const query = { generation: String(known.generation), revision: String(known.revision) };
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

function pageKey(id: string, outline: Outline, page: number): unknown[] {
  return ['event-page', page, ...versionOf(id, outline, page)];
}

/** The rows of one page share one request. */
export function useEvent({ session, outline }: Outlined, seq: number): UseQueryResult<TimelineEvent | undefined> {
  const [id, page] = [session.id, pageOf(seq)];
  return useQuery({
    queryKey: pageKey(id, outline, page),
    async queryFn({ signal }): Promise<TimelineEvent[]> {
      await pause(PAGE_DELAY_MS);
      signal.throwIfAborted();
      return unwrap(sessionApi['event-pages'][':page'].$get({ param: { id, page: String(page) } }));
    },
    placeholderData: keepPreviousData,
    select: (events) => events[seq % PAGE_EVENTS],
  });
}

/** A view tells of a failure. */
export function prefetchOpening(id: string): Promise<void> {
  return queryClient.prefetchQuery(outlineQuery(id));
}
