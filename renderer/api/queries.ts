import { keepPreviousData, QueryClient, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { toastFailure } from '../ui/toast.tsx';

/** The first step of the key of a query that is fetched again whenever the index or the user's state changes. */
export const LIVE = 'live';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is on this machine, so being offline is no reason to wait.
    queries: { staleTime: Number.POSITIVE_INFINITY, gcTime: 60_000, retry: false, networkMode: 'always' },
  },
});

interface Options {
  readonly enabled?: boolean;
  /** Goes on showing the last key's data while the next loads. */
  readonly keepPrevious?: boolean;
}

/** Fetched once per key. For what depends on one session, put `session.revision` in the key. */
export function useFixed<Data>(
  key: readonly unknown[],
  fetch: () => Promise<Data>,
  options: Options = {},
): UseQueryResult<Data> {
  const placeholderData = options.keepPrevious ? keepPreviousData : undefined;
  return useQuery({ queryKey: key, queryFn: fetch, enabled: options.enabled, placeholderData });
}

export function useLive<Data>(
  key: readonly unknown[],
  fetch: () => Promise<Data>,
  options?: Options,
): UseQueryResult<Data> {
  return useFixed([LIVE, ...key], fetch, options);
}

/** Options for a call of the API, by which it is given up once no view waits for it. */
export interface Abortable {
  readonly init: { readonly signal: AbortSignal };
}

/**
 * For what reads a whole session. A live one can change faster than that, and a browser has only six connections, so a
 * new `version` is asked for only once the last has come.
 */
export function useStudy<Data>(
  subject: readonly unknown[],
  version: unknown,
  fetch: (abortable: Abortable) => Promise<Data>,
  enabled = true,
): UseQueryResult<Data> {
  const name = JSON.stringify(subject);
  const [shownSince] = useState(Date.now);
  const asked = queryClient.getQueryCache().findAll({ queryKey: [name] });
  const running = asked.find(({ state }) => state.fetchStatus === 'fetching');
  const query = useQuery({
    queryKey: running?.queryKey ?? [name, version],
    queryFn: ({ signal }) => fetch({ init: { signal } }),
    enabled,
    placeholderData: keepPreviousData,
    // An answer that equals the last must still lead to the next request.
    notifyOnChangeProps: 'all',
  });
  // The next request follows a failure at once, and would hide it for as long as the session grows.
  const last = asked.findLast(({ state }) => state.status !== 'pending')?.state;
  if (!query.isFetching || !last?.error || last.errorUpdatedAt < shownSince) return query;
  return { ...query, data: undefined, error: last.error } as UseQueryResult<Data>;
}

export async function refetchLive(): Promise<void> {
  // A first fetch, or a prefetch, is not started again, and its answer from before the change would pass for fresh.
  const followUps = queryClient
    .getQueryCache()
    .findAll({ queryKey: [LIVE], fetchStatus: 'fetching' })
    .filter((query) => query.state.data === undefined || !query.isActive())
    .map(async ({ promise, queryKey }) => {
      await Promise.allSettled([promise]);
      await queryClient.invalidateQueries({ queryKey, exact: true });
    });
  await Promise.all([queryClient.invalidateQueries({ queryKey: [LIVE] }), ...followUps]);
}

/** Waits for a call that changes something, shows its failure if it fails, and says whether it worked. */
export async function act(change: Promise<unknown>): Promise<boolean> {
  try {
    await change;
    await refetchLive();
    return true;
  } catch (error) {
    toastFailure(error);
    return false;
  }
}
