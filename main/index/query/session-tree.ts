import type { SessionFilter, SessionOrder } from '../../../shared/session-filter.ts';
import type { ListedSession, OutlineEntry, SessionPage } from '../../../shared/session-list.ts';
import type { Continuation, Session } from '../../../shared/sessions.ts';
import { addCost, addTokens } from '../../../shared/usage.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { tokensIn } from '../request-rows.ts';
import { lostRuleCount } from '../rule-tallies.ts';
import { filterClauses, ORDER_BY } from './session-list.ts';
import { childrenOf, findSession, getSession, publicSession } from './sessions.ts';

export interface PageRequest extends SessionFilter {
  readonly order: SessionOrder;
  readonly offset: number;
  readonly limit: number;
  /** How many entries of the outline are wanted. */
  readonly outline?: number;
}

const CHILDREN = 'FROM sessions AS child WHERE child.parent_id = s.id AND +child.listed';

/** Sums a column over a session and its subagents at any depth, as the rows show it. */
function withSubagents(sum: (table: string) => string): string {
  return `CASE WHEN NOT EXISTS (SELECT 1 ${CHILDREN}) THEN ${sum('s')} ELSE (
    WITH RECURSIVE team (id, amount) AS (
      SELECT s.id, ${sum('s')} UNION SELECT child.id, ${sum('child')} FROM team JOIN sessions AS child ON child.parent_id = team.id
      WHERE +child.listed AND child.relation = 'subagent')
    SELECT sum(amount) FROM team) END`;
}

const ACTIVE_AT = `max(coalesce(s.updated_at, 0), coalesce((SELECT max(child.updated_at) ${CHILDREN}), 0))`;

const TREE_ORDER_BY = {
  ...ORDER_BY,
  // A fork that is in use must not be buried under a parent that is not.
  updated: `${ACTIVE_AT} DESC`,
  cost: `${withSubagents((table) => `${table}.cost`)} DESC`,
  tokens: `${withSubagents(tokensIn)} DESC`,
} satisfies Record<SessionOrder, string>;

/** The sessions that fit a filter, less those that are listed under a parent that fits too. */
export function sessionPage(db: Database, { order, offset, limit, outline, ...filter }: PageRequest): SessionPage {
  const { clauses, values } = filterClauses(filter);
  const fitting = `FROM sessions AS s LEFT JOIN state.session_labels AS label ON label.session_id = s.id WHERE +s.listed ${clauses}`;
  // What the user asks for by star, lost rule or title stands on its own.
  const nested =
    filter.starred || filter.lostRules || filter.title
      ? ''
      : `AND (s.parent_id IS NULL OR s.parent_id NOT IN (SELECT s.id ${fitting}))`;
  const time = order === 'started' ? 's.started_at' : `nullif(${ACTIVE_AT}, 0)`;
  // Sorting is most of the work, so one statement serves both the rows and the outline.
  const from = outline ? 0 : offset;
  const entries = sql<OutlineEntry>(
    db,
    `SELECT s.id, ${outline ? time : 'NULL'} AS time ${fitting} ${nested}
     ORDER BY ${TREE_ORDER_BY[order]}, s.id LIMIT :limit OFFSET :from`,
  ).all({ ...values, from, limit: Math.max(outline ?? 0, offset + limit) - from });
  const rows = entries
    .slice(offset - from, offset - from + limit)
    .map(({ id }) => sessionTree(db, publicSession(getSession(db, id)))[0]);
  const count = sql<{ total: number }>(db, `SELECT count(*) AS total ${fitting} ${nested}`).get(values);
  return { total: count?.total ?? 0, rows, ...(outline && { outline: entries.slice(0, outline) }) };
}

/** A session, then its descendants in the order in which they are listed under it. */
export function sessionTree(
  db: Database,
  session: Session,
  above: readonly string[] = [],
): [ListedSession, ...ListedSession[]] {
  const path = [...above, session.id];
  const branches = childrenOf(db, session.id)
    .filter(({ id }) => !path.includes(id))
    .map((child) => sessionTree(db, publicSession(child), path));
  const children = branches.map(([child]) => child);
  const subagents = children.filter(({ relation }) => relation === 'subagent');
  const versions = children.filter(({ relation }) => relation === 'version').length;
  const times = [session, ...children].flatMap(({ updatedAt }) => (updatedAt ? [Date.parse(updatedAt)] : []));
  const row = {
    ...session,
    depth: above.length,
    activeAt: times.length > 0 ? Math.max(...times) : null,
    subagents: subagents.length,
    forks: children.length - subagents.length - versions,
    continuations: children.filter(({ relation }) => relation === 'continuation').length,
    versions,
    ...(session.compactions > 0 && { lostRules: lostRuleCount(db, session.id) }),
    withSubagents: subagents.reduce<ListedSession['withSubagents']>(
      (sum, { withSubagents: { usage, cost } }) => ({
        usage: sum.usage && usage ? addTokens(sum.usage, usage) : (sum.usage ?? usage),
        cost: addCost(sum.cost, cost),
      }),
      { usage: session.usage, cost: session.cost },
    ),
  };
  return [row, ...branches.flat()];
}

export function continuationsOf(db: Database, sessionId: string): Continuation[] {
  return childrenOf(db, sessionId)
    .filter(({ relation }) => relation === 'continuation')
    .map(({ id, title, project, compactions }) => ({ id, title, project, compactions }));
}

/** The parent first. */
export function ancestorsOf(db: Database, session: Session): Session[] {
  const ancestors: Session[] = [];
  for (let id = session.parentId; id && !ancestors.some((known) => known.id === id); ) {
    const parent = findSession(db, id);
    if (!parent) break;
    ancestors.push(parent);
    id = parent.parentId;
  }
  return ancestors;
}
