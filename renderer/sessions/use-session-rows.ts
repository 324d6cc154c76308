import { keepPreviousData, useQueries, useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { SESSION_ORDERS, type SessionOrder } from '../../shared/session-filter.ts';
import type { ListedSession, SessionPage } from '../../shared/session-list.ts';
import { api, unwrap } from '../api/client.ts';
import { LIVE } from '../api/queries.ts';
import type { Params } from '../app/address.ts';
import { dateGroup, midnight, parseDay } from './dates.ts';

/** Whole rows are fetched in such steps, with at least one step on each side of the view. */
const STEP_ROWS = 50;
const OUTLINED_AHEAD = 400;

/**
 * What is asked for of a filter's list, in top-level sessions. Each change of the index fetches it again, so only those
 * near the view come whole. The outline holds the place of the others, and never shrinks under the scrollbar.
 */
interface Stretch {
  readonly filter: string;
  readonly offset: number;
  readonly limit: number;
  readonly outline: number;
}

const TOP = { offset: 0, limit: 2 * STEP_ROWS, outline: 2 * STEP_ROWS };

export type Row = {
  readonly key: string;
  /** Of the top-level session that it belongs to. */
  readonly position: number;
} & (
  | { readonly heading: string }
  | {
      readonly id: string;
      /** Undefined far from the view. */
      readonly session: ListedSession | undefined;
      readonly time: number | null;
    }
);

export interface SessionRows {
  /** Undefined until the first page is there. */
  readonly rows: readonly Row[] | undefined;
  /** The rows are those of the filter before. */
  readonly isOutdated: boolean;
  /** Why the rows near the view could not be fetched. */
  readonly error: Error | null;
  retry(): void;
  /** Says which rows are in view. */
  show(first: Row, last: Row): void;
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
  { outline = [], rows: whole }: SessionPage,
  shownUnder: (id: string) => readonly ListedSession[],
  order: SessionOrder,
  now: number,
): Row[] {
  const timeOf = ({ startedAt, activeAt }: ListedSession): number | null =>
    order === 'started' ? (startedAt === null ? null : Date.parse(startedAt)) : activeAt;
  const sessions = new Map(whole.map((session) => [session.id, session]));
  const rows: Row[] = [];
  let group: string | undefined;
  for (const [position, { id, time }] of outline.entries()) {
    const heading = order === 'updated' || order === 'started' ? dateGroup(time, now) : undefined;
    if (heading && heading !== group) rows.push({ key: `${heading} ${id}`, position, heading });
    group = heading;
    rows.push({ key: id, position, id, session: sessions.get(id), time });
    for (const session of shownUnder(id)) {
      rows.push({ key: `${id} ${session.id}`, position, id: session.id, session, time: timeOf(session) });
    }
  }
  return rows;
}

function around(first: Row, last: Row, { filter, outline }: Stretch): Stretch {
  const offset = Math.max(0, Math.floor(first.position / STEP_ROWS) - 1) * STEP_ROWS;
  const end = (Math.floor(last.position / STEP_ROWS) + 2) * STEP_ROWS;
  return { filter, offset, limit: end - offset, outline: end > outline ? end + OUTLINED_AHEAD : outline };
}

export function useSessionRows(params: Params, expanded: ReadonlySet<string>, now: number): SessionRows {
  const order = orderOf(params);
  const query = { ...filterQuery(params), order };
  const filter = JSON.stringify(query);
  const [stretch, setStretch] = useState<Stretch>({ filter, ...TOP });
  const asked = stretch.filter === filter ? stretch : { filter, ...TOP };
  const page = useQuery({
    queryKey: [LIVE, 'sessions', asked],
    queryFn: async () => {
      const range = { offset: String(asked.offset), limit: String(asked.limit), outline: String(asked.outline) };
      return { ...(await unwrap(api.sessions.$get({ query: { ...query, ...range } }))), filter };
    },
    placeholderData: keepPreviousData,
    // A stretch that was scrolled away from is not kept current, and must not be shown again.
    ...(asked.outline > TOP.outline && { gcTime: 0 }),
  });
  // A stretch that fails to come must not take the list, and the place in it, away.
  const [last, setLast] = useState(page.data);
  if (page.data && page.data !== last) setLast(page.data);
  const data = page.data ?? (last?.filter === filter ? last : undefined);
  const open = useMemo(() => data?.outline?.flatMap(({ id }) => (expanded.has(id) ? id : [])) ?? [], [expanded, data]);
  const descendants = useQueries({
    queries: open.map((id) => ({
      queryKey: [LIVE, 'descendants', id],
      queryFn: () => unwrap(api.sessions[':id'].descendants.$get({ param: { id } })),
    })),
    combine: (results) => results.map(({ data }) => data),
  });
  // Scrolling draws the list anew at each frame, and thousands of rows can have been loaded.
  const rows = useMemo(
    () => data && rowsOf(data, (id) => descendants[open.indexOf(id)] ?? [], order, now),
    [data, open, descendants, order, now],
  );
  return {
    rows,
    isOutdated: data !== undefined && data.filter !== filter,
    error: page.data ? null : page.error,
    retry: () => void page.refetch(),
    show(first, last) {
      const next = around(first, last, asked);
      const hasMoved = next.filter !== stretch.filter || next.offset !== stretch.offset || next.limit !== stretch.limit;
      // One request at a time, however fast the scrollbar is dragged.
      if (hasMoved && !page.isPlaceholderData) setStretch(next);
    },
  };
}
