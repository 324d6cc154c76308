import { sep } from 'node:path';
import { NotFoundError, UserError } from '../../../shared/errors.ts';
import type { Relation, Session, SessionFacts } from '../../../shared/sessions.ts';
import { type Database, sql } from '../../stores/sqlite.ts';

/** A listed session with what the index needs to fetch more of it. */
export interface IndexedSession extends Session {
  /** Its row in the index. It changes when the source is decoded afresh. */
  readonly n: number;
  readonly source: number;
  readonly facts: SessionFacts;
}

export interface SessionRow {
  readonly n: number;
  readonly id: string;
  readonly source: number;
  readonly harness: string;
  readonly native_id: string | null;
  readonly parent_id: string | null;
  readonly relation: Relation | null;
  readonly shown_title: string;
  readonly cwd: string | null;
  readonly project: string | null;
  readonly branch: string | null;
  readonly models: string;
  readonly started_at: number | null;
  readonly updated_at: number | null;
  readonly gone: number;
  /** JSON: when the copy was made, and the last activity that was seen. */
  readonly short_copy: string | null;
  readonly starred: number | null;
  readonly events: number;
  readonly prompts: number;
  readonly compactions: number;
  readonly input: number | null;
  readonly output: number | null;
  readonly cache_read: number | null;
  readonly cache_write: number | null;
  readonly cost: number | null;
  readonly unpriced: number;
  readonly revision: number;
  readonly facts: string;
}

/** Gives `SessionRow`s. Go on with `AND …`; the session's own table is `s`. */
export const SELECT_SESSIONS = `
  SELECT s.*, coalesce(label.title, s.title) AS shown_title, label.starred,
    (SELECT gone FROM sources WHERE n = s.source) AS gone,
    (SELECT json_array(copied_at, seen_until) FROM state.short_copies AS copy CROSS JOIN sources ON sources.n = s.source
     WHERE copy.session_id = s.id AND archived IS NOT NULL AND substr(sources.stamp, -length(copy.stamp)) = copy.stamp) AS short_copy
  FROM sessions AS s LEFT JOIN state.session_labels AS label ON label.session_id = s.id
  WHERE s.listed`;

/** A condition on `sessions`. A subagent or an earlier version is a part of the session that it is listed under. */
export const COUNTS_AS_SESSION = `(coalesce(relation, '') NOT IN ('subagent', 'version') OR parent_id IS NULL)`;

function iso(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}

function earlyEndOf(shortCopy: string, updatedAt: number | null): Session['copyEndsEarly'] {
  const [copiedAt, seenUntil]: [number, number | null] = JSON.parse(shortCopy);
  const isLater = (seenUntil ?? 0) > (updatedAt ?? 0);
  return { copiedAt: new Date(copiedAt).toISOString(), seenUntil: isLater ? iso(seenUntil) : null };
}

export function sessionOf(row: SessionRow): Session {
  const { input, output, cache_read: cacheRead, cache_write: cacheWrite } = row;
  const { rateLimit, batonFrom }: SessionFacts = JSON.parse(row.facts);
  return {
    id: row.id,
    harness: row.harness,
    nativeId: row.native_id,
    parentId: row.parent_id,
    relation: row.relation,
    title: row.shown_title,
    cwd: row.cwd,
    project: row.project,
    branch: row.branch,
    models: JSON.parse(row.models),
    startedAt: iso(row.started_at),
    updatedAt: iso(row.updated_at),
    sourceGone: row.gone === 1,
    ...(row.short_copy && { copyEndsEarly: earlyEndOf(row.short_copy, row.updated_at) }),
    starred: row.starred === 1,
    events: row.events,
    prompts: row.prompts,
    compactions: row.compactions,
    usage: input === null || output === null ? null : { input, output, cacheRead, cacheWrite },
    cost: { usd: row.cost, unpricedRequests: row.unpriced },
    ...(rateLimit && { rateLimit: { resetsAt: iso(rateLimit.resetsAt) } }),
    ...(batonFrom && { batonFrom }),
    revision: row.revision,
  };
}

export function indexedSessionOf(row: SessionRow): IndexedSession {
  return { ...sessionOf(row), n: row.n, source: row.source, facts: JSON.parse(row.facts) };
}

/** The session as scripts and the window see it. */
export function publicSession({ n: _n, source: _source, facts: _facts, ...session }: IndexedSession): Session {
  return session;
}

export function findSession(db: Database, id: string): IndexedSession | undefined {
  const row = sql<SessionRow>(db, `${SELECT_SESSIONS} AND s.id = ?`).get(id);
  return row && indexedSessionOf(row);
}

export function getSession(db: Database, id: string): IndexedSession {
  const session = findSession(db, id);
  if (!session) throw new NotFoundError(`There is no session "${id}". \`carryover list\` shows the ids.`);
  return session;
}

export function sessionInRow(db: Database, n: number): IndexedSession {
  const row = sql<SessionRow>(db, `${SELECT_SESSIONS} AND s.n = ?`).get(n);
  if (!row) throw new Error(`The index lists no session in row ${n}`);
  return indexedSessionOf(row);
}

export function childrenOf(db: Database, id: string): IndexedSession[] {
  const query = sql<SessionRow>(db, `${SELECT_SESSIONS} AND s.parent_id = ? ORDER BY s.started_at, s.id`);
  return query.all(id).map(indexedSessionOf);
}

/** The subagents that belong to a session. A fork's copy of one is listed under the original, but is the fork's. */
export function ownSubagentsOf(db: Database, { id, source, relation }: IndexedSession): IndexedSession[] {
  const query = `${SELECT_SESSIONS} AND s.source = ? AND s.relation = 'subagent' AND s.facts ->> 'isCopy'`;
  const copies = relation === 'subagent' ? [] : sql<SessionRow>(db, query).all(source).map(indexedSessionOf);
  return [...childrenOf(db, id).filter((child) => child.relation === 'subagent' && !child.facts.isCopy), ...copies];
}

/** The sessions of the same source that began before this one, oldest first. */
export function earlierInSource(db: Database, session: IndexedSession): IndexedSession[] {
  const rows = sql<SessionRow>(db, `${SELECT_SESSIONS} AND s.source = ? ORDER BY s.started_at, s.n`).all(
    session.source,
  );
  return rows
    .slice(
      0,
      Math.max(
        0,
        rows.findIndex(({ n }) => n === session.n),
      ),
    )
    .map(indexedSessionOf);
}

/** `:projects` is a JSON list of folders, or JSON's null for every project. */
const IN_PROJECTS = `(:projects = 'null' OR s.project IN (SELECT value FROM json_each(:projects)))`;

/** An earlier version of a session whose file has been emptied or ruined. */
const IS_ALL_THAT_IS_LEFT = `(s.relation = 'version' AND s.parent_id IS NULL)`;
/** Our id, the harness's, and the two that a session had before only a version was left of it. */
const NAMES = [
  's.id',
  's.native_id',
  ...['s.named_parent', 's.key'].map((name) => `iif(${IS_ALL_THAT_IS_LEFT}, ${name}, NULL)`),
];

export function knownProjects(db: Database): string[] {
  const query = 'SELECT DISTINCT project FROM sessions WHERE listed AND project IS NOT NULL';
  return sql<{ project: string }>(db, query)
    .all()
    .map(({ project }) => project);
}

/** Newest first and without subagents. Null stands for every project. */
export function latestSessionsOf(db: Database, projects: readonly string[] | null, limit: number): IndexedSession[] {
  return sql<SessionRow>(
    db,
    `${SELECT_SESSIONS} AND ${IN_PROJECTS} AND s.relation IS NOT 'subagent' AND (s.relation IS NOT 'version' OR ${IS_ALL_THAT_IS_LEFT})
     ORDER BY s.updated_at DESC, s.id LIMIT :limit`,
  )
    .all({ projects: JSON.stringify(projects), limit })
    .map(indexedSessionOf);
}

/** As it was typed first, and only then in any letter case, which no index serves. */
const SPELLINGS = ['BINARY', 'NOCASE'].flatMap((collation) => NAMES.map((name) => `${name} COLLATE ${collation}`));

/** Takes a unique prefix of our id, or else of the harness's own. Outside `projects`, a session does not exist. */
export function sessionByPrefix(
  db: Database,
  prefix: string,
  projects: readonly string[] | null = null,
): IndexedSession {
  for (const column of prefix ? SPELLINGS : []) {
    const rows = sql<SessionRow>(
      db,
      `${SELECT_SESSIONS} AND ${IN_PROJECTS} AND ${column} >= :prefix AND ${column} < :prefix || char(1114111)
       ORDER BY ${column} LIMIT 6`,
    ).all({ prefix, projects: JSON.stringify(projects) });
    const exact = rows.filter((row) => row.native_id?.toLowerCase() === prefix.toLowerCase());
    const [first, second] = exact.length > 0 ? exact : rows;
    if (first && !second) return indexedSessionOf(first);
    if (first) {
      const choices = rows.map((row) => `\n  ${row.id}  ${row.shown_title}`).join('');
      throw new UserError(`"${prefix}" fits more than one session:${choices}`);
    }
  }
  if (projects) throw new NotFoundError(`There is no session "${prefix}" in this project.`);
  return getSession(db, prefix);
}

/** The newest session, other than a subagent, of the project that a folder lies in. */
export function latestSessionIn(db: Database, folder: string, project: string): IndexedSession {
  const row = sql<SessionRow>(
    db,
    `${SELECT_SESSIONS} AND s.relation IS NOT 'subagent' AND (s.project = :project OR s.cwd = :folder
       OR substr(:folder, 1, length(s.project) + 1) IN (s.project || '/', s.project || '\\'))
     ORDER BY s.project = :project DESC, length(s.project) DESC, s.updated_at DESC LIMIT 1`,
  ).get({ folder, project });
  if (!row) throw new NotFoundError(`No session has worked in ${folder}.`);
  return indexedSessionOf(row);
}

/** The ids of the sessions that are read from a file, or from anywhere under a folder, newest first. */
export function sessionsUnder(db: Database, path: string): string[] {
  const rows = sql<{ id: string }>(
    db,
    `SELECT id FROM sessions JOIN sources ON sources.n = source
     WHERE (path = :path OR substr(path, 1, length(:folder)) = :folder) AND id IN (SELECT id FROM sessions WHERE listed)
     GROUP BY id ORDER BY relation IS 'subagent', updated_at DESC`,
  ).all({ path, folder: path + sep });
  return rows.map(({ id }) => id);
}
