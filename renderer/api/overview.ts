import type { UseQueryResult } from '@tanstack/react-query';
import type { Overview } from '../../shared/overview.ts';
import { api, unwrap } from './client.ts';
import { useLive } from './queries.ts';

export function useOverview(): UseQueryResult<Overview> {
  return useLive(['overview'], () => unwrap(api.overview.$get()));
}
