import { currentVersion, readVersion } from '../../archive/versions.ts';
import { readJob } from '../../index/source-rows.ts';
import { hasShrunk } from '../../stores/source.ts';
import { sql } from '../../stores/sqlite.ts';
import type { Context } from '../context.ts';

const CHANGED_SINCE_KEPT = `SELECT n, family, key, path,
    problem_count > 0 AND NOT EXISTS (SELECT 1 FROM sessions WHERE source = sources.n AND events > 0) AS isRuined
  FROM keepings JOIN sources ON n = source
  WHERE state = 'kept' AND gone = 0 AND substr(done_for, -length(stamp)) != stamp`;

/** The files that have been cut short or ruined since they were copied. Nothing is decoded, so a loss is only likely. */
export function shrunkPaths(context: Context): string[] {
  type Row = { n: number; family: string; key: string; path: string; isRuined: number };
  return sql<Row>(context.index, CHANGED_SINCE_KEPT)
    .all()
    .filter(({ n, family, key, isRuined }) => {
      const archive = context.existingArchive();
      const head = archive && currentVersion(archive, family, key);
      const [copy, job] = [head && readVersion(archive, head.n), readJob(context.index, n)];
      return copy && job && (isRuined || hasShrunk(copy.source, job.source));
    })
    .map(({ path }) => path);
}
