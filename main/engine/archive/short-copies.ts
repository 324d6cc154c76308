import { currentVersion, readVersion, type Version } from '../../archive/versions.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { sessionsWithLosses, tracesIn } from '../../index/losses.ts';
import { jobStamp, readJob } from '../../index/source-rows.ts';
import { lastModified } from '../../stores/source.ts';
import { sql } from '../../stores/sqlite.ts';
import { saveShortCopy } from '../../user/short-copies.ts';
import type { Context } from '../context.ts';
import { tracesOfVersion } from './keep-source.ts';

/** The source itself, and those that hold its sessions in the same form, such as its file before a move. */
const ALIKE = `SELECT DISTINCT other.family, other.key, own.stamp FROM sources AS own
  CROSS JOIN sessions AS seen ON seen.source = own.n CROSS JOIN sessions AS same ON same.id = seen.id
  CROSS JOIN sources AS other ON other.n = same.source
  WHERE own.n = ? AND other.harness = own.harness AND other.rank = own.rank`;

/** The copies that are older than what the index has of a source. */
function copiesBehind(context: Context, source: number): Version[] {
  const archive = context.archive();
  const alike = sql<{ family: string; key: string; stamp: string | null }>(context.index, ALIKE).all(source);
  return alike.flatMap(({ family, key, stamp }) => {
    const head = currentVersion(archive, family, key);
    if (!head || stamp?.endsWith(` ${head.stamp}`)) return [];
    const [job, copy] = [readJob(context.index, source), readVersion(archive, head.n)];
    // What another decoder made of the file can differ from the copy for that reason alone.
    if (!job || !copy || stamp !== jobStamp(harnessNamed(job.harness), job.source)) return [];
    return lastModified(job.source) > lastModified(copy.source) ? copy : [];
  });
}

/** Notes which sessions of these sources hold more than their copies. Once their files are gone, only the index knows. */
export async function noteShortCopies(context: Context, sources: readonly number[]): Promise<void> {
  const { index, state } = context;
  for (const source of sources) {
    for (const { n, stamp, keptAt } of copiesBehind(context, source)) {
      const kept = await tracesOfVersion(context, n);
      const seen = sql<{ sessionId: string; seenUntil: number | null }>(
        index,
        'SELECT id AS sessionId, updated_at AS seenUntil FROM sessions WHERE source = ? AND key = ?',
      );
      for (const key of sessionsWithLosses(tracesIn(index, 'source = ?', source), kept)) {
        const session = seen.get(source, key);
        if (session) saveShortCopy(state, { ...session, stamp, copiedAt: keptAt });
      }
    }
  }
}
