import { keepPreviousData, useInfiniteQuery, useQueries } from '@tanstack/react-query';
import { useMemo } from 'react';
import { SESSION_ORDERS, type SessionOrder } from '../../shared/session-filter.ts';
import type { ListedSession } from '../../shared/session-list.ts';
import { api, unwrap } from '../api/client.ts';
import { LIVE } from '../api/queries.ts';
import type { Params } from '../app/address.ts';
import { dateGroup, midnight, parseDay } from './dates.ts';

/** Each change of the index fetches all loaded pages again, one after the other, so the later ones are few and long. */
const PAGE_ROWS = { first: 100, later: 400 };

export type Row =
  | { readonly key: string; readonly heading: string }
  | { readonly key: string; readonly session: ListedSession; readonly time: number | null };

export interface SessionRows {
  /** Undefined until the first page is there. */
  readonly rows: readonly Row[] | undefined;
  /** The rows are those of the filter before. */
  readonly isOutdated: boolean;
  readonly error: Error | null;
  retry(): void;
  loadMore(): void;
}

export function orderOf(params: Params): SessionOrder {
  return SESSION_ORDERS.find((order) => order === params.order) ?? 'updated';
}

/** The list's address as the query of `GET /sessions`. */
export function filterQuery({ harness, project, model, lostRules, starred, recovered, since, until }: Params): Params {
  const lastDay = parseDay(until);
  const times = {
    since: parseDay(since)?.toString(),
    until: lastDay === undefined ? undefined : String(midnight(lastDay, 1)),
  };
  return { harness, project, model, lostRules, starred, recovered, ...times };
}

/** Date headings, sessions, and under each expanded session its descendants. */
function rowsOf(
  roots: Iterable<ListedSession>,
  shownUnder: (id: string) => readonly ListedSession[],
  order: SessionOrder,
  now: number,
): Row[] {
  const timeOf = ({ startedAt, activeAt }: ListedSession): number | null =>
    order === 'started' ? (startedAt === null ? null : Date.parse(startedAt)) : activeAt;
  const rows: Row[] = [];
  let group: string | undefined;
  for (const root of roots) {
    const heading = order === 'updated' || order === 'started' ? dateGroup(timeOf(root), now) : undefined;
    if (heading && heading !== group) rows.push({ key: `${heading} ${root.id}`, heading });
    group = heading;
    for (const session of [root, ...shownUnder(root.id)]) {
      rows.push({ key: `${root.id} ${session.id}`, session, time: timeOf(session) });
    }
  }
  return rows;
}

function rowsFrom(offset: number): number {
  return offset === 0 ? PAGE_ROWS.first : PAGE_ROWS.later;
}

export function useSessionRows(params: Params, expanded: ReadonlySet<string>, now: number): SessionRows {
  const order = orderOf(params);
  const query = { ...filterQuery(params), order };
  const pages = useInfiniteQuery({
    queryKey: [LIVE, 'sessions', query],
    queryFn: ({ pageParam: offset }) =>
      unwrap(api.sessions.$get({ query: { ...query, offset: String(offset), limit: String(rowsFrom(offset)) } })),
    initialPageParam: 0,
    getNextPageParam: (last, _all, offset) =>
      offset + rowsFrom(offset) < last.total ? offset + rowsFrom(offset) : undefined,
    placeholderData: keepPreviousData,
  });
  // A session can move from one page to the next between two fetches.
  const roots = useMemo(
    () => pages.data && new Map(pages.data.pages.flatMap((page) => page.rows).map((session) => [session.id, session])),
    [pages.data],
  );
  const open = useMemo(() => [...expanded].filter((id) => roots?.has(id)), [expanded, roots]);
  const descendants = useQueries({
    queries: open.map((id) => ({
      queryKey: [LIVE, 'descendants', id],
      queryFn: () => unwrap(api.sessions[':id'].descendants.$get({ param: { id } })),
    })),
    combine: (results) => results.map(({ data }) => data),
  });
  // Scrolling draws the list anew at each frame, and thousands of rows can have been loaded.
  const rows = useMemo(
    () => roots && rowsOf(roots.values(), (id) => descendants[open.indexOf(id)] ?? [], order, now),
    [roots, open, descendants, order, now],
  );
  return {
    rows,
    isOutdated: pages.isPlaceholderData,
    error: pages.error,
    retry: () => void pages.refetch(),
    loadMore: () => void (pages.hasNextPage && !pages.isFetching && !pages.error && pages.fetchNextPage()),
  };
}
