import { isProjectNamed } from '../../../shared/session-filter.ts';
import type { UsageFilter } from '../../../shared/usage-report.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import { QUARTER_HOUR_MS } from '../schema.ts';
import { summedByQuarter } from './quarter-sums.ts';
import type { Sums } from './sums.ts';

export interface Spender {
  readonly n: number;
  readonly id: string;
  readonly harness: string;
  readonly project: string | null;
  readonly branch: string | null;
  /** For a subagent, the session that spawned it; for an earlier version, the one that took its place. */
  readonly spawnedBy: string | null;
  readonly isVersion: number;
  readonly startedAt: number | null;
  readonly updatedAt: number | null;
  readonly hasTokens: number;
}

/** The requests that one session made of one model, on one branch, in one quarter of an hour. */
export interface Slice {
  readonly sums: Sums;
  readonly session: Spender;
  /** The session that a subagent's work is credited to; otherwise the session itself. */
  readonly owner: Spender;
  readonly at: number | null;
  readonly isUndated: boolean;
  readonly model: string | null;
  readonly branch: string | null;
}

export interface Selection {
  readonly slices: readonly Slice[];
  readonly sessionsWithoutTokens: number;
}

type SliceRow = Sums & { session: number; quarter: number | null; model: string | null; branch: string | null };
type Line = readonly [self: Spender, ...spawners: Spender[]];

/** Each listed session, followed by those that it is a subagent of, nearest first. */
function spawningLines(db: Database): Line[] {
  const rows = sql<Spender>(
    db,
    `SELECT n, id, harness, project, branch, iif(relation IN ('subagent', 'version'), parent_id, NULL) AS spawnedBy,
       relation IS 'version' AS isVersion,
       coalesce(started_at, updated_at) AS startedAt, updated_at AS updatedAt, input IS NOT NULL AS hasTokens
     FROM sessions WHERE +listed`,
  ).all();
  const byId = new Map<string | null, Spender>(rows.map((row) => [row.id, row]));
  return rows.map((row) => {
    const line: [Spender, ...Spender[]] = [row];
    for (let up = byId.get(row.spawnedBy); up && !line.includes(up); up = byId.get(up.spawnedBy)) line.push(up);
    return line;
  });
}

function ownerOf(line: Line): Spender {
  return line.at(-1) ?? line[0];
}

function isChosen(line: Line, { harness, project, sessions }: UsageFilter): boolean {
  const owner = ownerOf(line);
  // An earlier version has a Usage tab of its own, so it is left out of that of the session above it.
  const team = line.slice(0, line.findIndex(({ isVersion }) => isVersion) + 1 || undefined);
  return (
    (!harness || owner.harness === harness) &&
    (!project || (owner.project !== null && isProjectNamed(owner.project, project))) &&
    (!sessions || team.some(({ id }) => sessions.includes(id)))
  );
}

function overlaps(from: number | null, to: number | null, { since, until }: UsageFilter): boolean {
  return (
    (since === undefined || (to !== null && to >= since)) && (until === undefined || (from !== null && from < until))
  );
}

function sliceRows(db: Database, sessions: readonly number[] | undefined, { since, until }: UsageFilter): SliceRow[] {
  const chosen = sessions ? 'session IN (SELECT value FROM json_each(:sessions))' : '1';
  const within = (time: string): string =>
    `${chosen} AND coalesce(${time} >= :since, 1) AND coalesce(${time} < :until, 1)`;
  const splitsQuarter = [since, until].some((bound) => bound !== undefined && bound % QUARTER_HOUR_MS !== 0);
  const query = splitsQuarter
    ? summedByQuarter(within('at'))
    : `SELECT * FROM quarter_sums WHERE ${within(`quarter * ${QUARTER_HOUR_MS}`)} ORDER BY session, quarter`;
  return sql<SliceRow>(db, query).all({ sessions: JSON.stringify(sessions), since, until });
}

/** SQLite sums the requests into few slices; every grouping then adds up the same slices, so that all agree. */
export function selectSlices(db: Database, filter: UsageFilter): Selection {
  const all = spawningLines(db);
  const lines = new Map(all.filter((line) => isChosen(line, filter)).map((line) => [line[0].n, line]));
  const slices: Slice[] = [];
  for (const row of sliceRows(db, lines.size < all.length ? [...lines.keys()] : undefined, filter)) {
    const line = lines.get(row.session);
    if (!line) continue;
    const [session] = line;
    const isUndated = row.quarter === null;
    const at = row.quarter === null ? session.startedAt : row.quarter * QUARTER_HOUR_MS;
    const branch = row.branch ?? line.find((spender) => spender.branch)?.branch ?? null;
    if (isUndated && !overlaps(at, at, filter)) continue;
    if ((filter.model && row.model !== filter.model) || (filter.branch && branch !== filter.branch)) continue;
    slices.push({ sums: row, session, owner: ownerOf(line), at, isUndated, model: row.model, branch });
  }
  return { slices, sessionsWithoutTokens: countWithoutTokens(db, [...lines.values()], filter) };
}

function countWithoutTokens(db: Database, lines: readonly Line[], filter: UsageFilter): number {
  const counted = new Set(lines.filter(([session]) => session.hasTokens).map(ownerOf));
  // A fork that has asked nothing yet has only inherited requests, and nothing of it is missing.
  const isSilent = sql(
    db,
    `SELECT 1 FROM sessions WHERE n = :n AND NOT EXISTS (SELECT 1 FROM requests WHERE session = :n)
       AND (:model IS NULL OR :model IN (SELECT value FROM json_each(models)))`,
  );
  return lines.filter(
    ([session, spawner]) =>
      !spawner &&
      !counted.has(session) &&
      overlaps(session.startedAt, session.updatedAt, filter) &&
      (!filter.branch || session.branch === filter.branch) &&
      isSilent.get({ n: session.n, model: filter.model }),
  ).length;
}
