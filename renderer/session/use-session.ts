import type { UseQueryResult } from '@tanstack/react-query';
import type { SessionDetail } from '../../shared/session-list.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';

export function useSession(id = ''): UseQueryResult<SessionDetail> {
  return useLive(['session', id], () => unwrap(api.sessions[':id'].$get({ param: { id } })), { enabled: id !== '' });
}
