import { type FetchQueryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { NotFoundError } from '../../shared/errors.ts';
import type { SessionDetail } from '../../shared/session-list.ts';
import { api, unwrap } from '../api/client.ts';
import { LIVE } from '../api/queries.ts';

/** The ids that have led to a session. Any other may just be mistyped. */
const seen = new Set<string>();

/** Null once the session is gone. That is an answer, since a query that fails keeps its last one. */
async function fetchSession(id: string): Promise<SessionDetail | null> {
  try {
    const session = await unwrap(api.sessions[':id'].$get({ param: { id } }));
    seen.add(id);
    return session;
  } catch (error) {
    if (error instanceof NotFoundError && seen.has(id)) return null;
    throw error;
  }
}

export function sessionQuery(id: string): FetchQueryOptions<SessionDetail | null> {
  return { queryKey: [LIVE, 'session', id], queryFn: () => fetchSession(id) };
}

export function useSession(id = ''): UseQueryResult<SessionDetail | null> {
  return useQuery({ ...sessionQuery(id), enabled: id !== '' });
}
