import type { UseQueryResult } from '@tanstack/react-query';
import type { ServiceAction, ServiceStatus } from '../../shared/service.ts';
import { api, unwrap } from '../api/client.ts';
import { queryClient, useFixed } from '../api/queries.ts';
import { toast, toastFailure } from '../ui/toast.tsx';

export type ServiceChange = Exclude<ServiceAction, 'status'>;

const KEY = ['service'];
const NEWS = {
  install: 'Carryover now runs in the background',
  restart: 'The background service was started',
  stop: 'The background service is stopped until you next log in',
  uninstall: 'The background service was removed',
} satisfies Record<ServiceChange, string>;

/** Not live, since each look starts a program. */
export function useService(): UseQueryResult<ServiceStatus> {
  return useFixed(KEY, () => unwrap(api.service.$get()));
}

export function refetchService(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: KEY });
}

export async function changeService(action: ServiceChange): Promise<void> {
  try {
    queryClient.setQueryData(KEY, await unwrap(api.service.$post({ json: { action } })));
    toast(NEWS[action]);
  } catch (error) {
    toastFailure(error);
    await refetchService();
  }
}
