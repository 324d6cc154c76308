import { EVENT_FLAGS, PAGE_EVENTS, pageOf, TYPE_STEP } from '../../shared/timeline.ts';
import { type Database, sql } from '../stores/sqlite.ts';

/** What a request was sent. */
export const CONTEXT_TOKENS = 'input + coalesce(cache_read, 0) + coalesce(cache_write, 0)';

const ON_PAGE = `session = :session AND seq >= :page * ${PAGE_EVENTS} AND seq < (:page + 1) * ${PAGE_EVENTS}`;
const { failed, abandoned, inherited } = EVENT_FLAGS;
const CODE = `type * ${TYPE_STEP} + failed * ${failed} + abandoned * ${abandoned} + inherited * ${inherited}`;
const OWN = 'FILTER (WHERE NOT inherited)';

const RENEW = `
  WITH start (time) AS MATERIALIZED (SELECT coalesce((SELECT at FROM events WHERE ${ON_PAGE} AND at NOT NULL), 0))
  REPLACE INTO pages SELECT :session, :page, sums.*, time, peak.* FROM start,
    (SELECT coalesce(max(revision), 0), total(kind = 'prompt') ${OWN}, total(kind = 'compaction') ${OWN},
       min(at) ${OWN}, max(at) ${OWN},
       json_group_array(DISTINCT model) FILTER (WHERE model NOT NULL AND NOT inherited),
       json_array(json_group_array(${CODE}), json_group_array(copies), json_group_array(at - (SELECT time FROM start)))
     FROM events WHERE ${ON_PAGE}) AS sums,
    (SELECT seq, max(${CONTEXT_TOKENS}) FROM requests WHERE ${ON_PAGE} AND scope IS NULL) AS peak`;

/** Call it in every transaction that changes the events, or the tokens of the requests, at these places. */
export function renewPages(db: Database, session: number, seqs: Iterable<number>): void {
  const pages = new Set<number>();
  for (const seq of seqs) pages.add(pageOf(seq));
  for (const page of pages) sql(db, RENEW).run({ session, page: BigInt(page) });
}
