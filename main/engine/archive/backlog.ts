import { currentVersion } from '../../archive/versions.ts';
import { sql } from '../../stores/sqlite.ts';
import type { Context } from '../context.ts';

/** A window or a watcher that is running takes less than this to copy a change. */
const GRACE_MS = 10 * 60_000;

const NOT_SEEN_BY_THE_STAGE = `SELECT family, key, stamp, modified_at AS modifiedAt
  FROM sources LEFT JOIN keepings ON source = n
  WHERE gone = 0 AND modified_at < :before AND state IS NOT 'excluded' AND substr(coalesce(done_for, ''), -length(stamp)) != stamp
  ORDER BY modified_at`;

/** With the archive on: the time of the oldest change that it has yet to look at, if nothing seems to be at work on it. */
export function backlogSince(context: Context, now: number): number | undefined {
  if (context.locations.archiveOff || !context.settings().archive.enabled) return undefined;
  type Row = { family: string; key: string; stamp: string; modifiedAt: number };
  const rows = sql<Row>(context.index, NOT_SEEN_BY_THE_STAGE).all({ before: now - GRACE_MS });
  // A rebuilt index does not know what has been copied.
  return rows.find(({ family, key, stamp }) => {
    const archive = context.existingArchive();
    const copy = archive && currentVersion(archive, family, key);
    return !copy || !stamp.endsWith(` ${copy.stamp}`);
  })?.modifiedAt;
}
