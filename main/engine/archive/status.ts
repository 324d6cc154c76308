import type { ArchiveStatus } from '../../../shared/archive.ts';
import { archiveBytes, archivePath, damagedArchives } from '../../archive/database.ts';
import { withCurrentVersion } from '../../archive/versions.ts';
import { COUNTS_AS_SESSION } from '../../index/query/sessions.ts';
import { type Database, sql } from '../../stores/sqlite.ts';
import type { Context } from '../context.ts';

/** Sessions with a copy that the archive's stage has not seen since the index was rebuilt. */
function keptUnseen(index: Database, archive: Database): number {
  const unseen = sql<{ family: string; key: string; sessions: number }>(
    index,
    `SELECT family, sources.key, count(*) AS sessions FROM sessions JOIN sources ON sources.n = sessions.source
     WHERE +listed AND ${COUNTS_AS_SESSION} AND gone = 0 AND sources.n NOT IN (SELECT source FROM keepings) GROUP BY sources.n`,
  ).all();
  const kept = withCurrentVersion(archive, unseen);
  return unseen.reduce((sum, { sessions }, at) => sum + (kept.has(at) ? sessions : 0), 0);
}

export function archiveStatus(context: Context, _input: null): ArchiveStatus {
  const archive = context.existingArchive();
  const counts = sql<Pick<ArchiveStatus, 'kept' | 'recovered' | 'overCap'>>(
    context.index,
    `SELECT total(gone > 0 OR state = 'kept') AS kept, total(gone = 1) AS recovered, total(gone = 0 AND state = 'over-cap') AS overCap
     FROM sessions JOIN sources ON sources.n = sessions.source LEFT JOIN keepings ON keepings.source = sources.n
     WHERE +listed AND ${COUNTS_AS_SESSION}`,
  ).get();
  return {
    path: archivePath(context.locations.dataDir),
    bytes: archive ? archiveBytes(archive) : 0,
    settings: context.settings().archive,
    damaged: damagedArchives(context.locations.dataDir),
    offByEnvironment: context.locations.archiveOff === true,
    ...(archive && counts
      ? { ...counts, kept: counts.kept + keptUnseen(context.index, archive) }
      : { kept: 0, recovered: 0, overCap: 0 }),
  };
}
