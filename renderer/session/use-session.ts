import { type FetchQueryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { SessionDetail } from '../../shared/session-list.ts';
import { api, unwrap } from '../api/client.ts';
import { LIVE } from '../api/queries.ts';

export function sessionQuery(id: string): FetchQueryOptions<SessionDetail> {
  return { queryKey: [LIVE, 'session', id], queryFn: () => unwrap(api.sessions[':id'].$get({ param: { id } })) };
}

export function useSession(id = ''): UseQueryResult<SessionDetail> {
  return useQuery({ ...sessionQuery(id), enabled: id !== '' });
}
