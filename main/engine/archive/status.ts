import type { ArchiveStatus } from '../../../shared/archive.ts';
import { archiveBytes, archivePath, damagedArchives } from '../../archive/database.ts';
import { COUNTS_AS_SESSION } from '../../index/query/sessions.ts';
import { sql } from '../../stores/sqlite.ts';
import type { Context } from '../context.ts';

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
    ...(archive && counts ? counts : { kept: 0, recovered: 0, overCap: 0 }),
  };
}
