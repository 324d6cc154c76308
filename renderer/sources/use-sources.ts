import type { UseQueryResult } from '@tanstack/react-query';
import type { SourcesReport } from '../../shared/sources.ts';
import { api, unwrap } from '../api/client.ts';
import { useLive } from '../api/queries.ts';

export function useSources(): UseQueryResult<SourcesReport> {
  return useLive(['sources'], () => unwrap(api.sources.$get()));
}
