import { currentVersion, readVersion, type Version } from '../../archive/versions.ts';
import { familyOf } from '../../harnesses/harness.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { endsOf, sessionsWithLosses, type Traces, tracesIn } from '../../index/losses.ts';
import { sessionIdOf } from '../../index/session-id.ts';
import { type Job, jobStamp, readJob } from '../../index/source-rows.ts';
import { earlierKey } from '../../index/write/routing.ts';
import { sourceStamp } from '../../stores/cursor.ts';
import { lastModified, type Source } from '../../stores/source.ts';
import { sql } from '../../stores/sqlite.ts';
import { saveShortCopy, shortCopiesWith } from '../../user/short-copies.ts';
import type { Context } from '../context.ts';
import { accessOf } from '../job-scope.ts';
import { tracesOfSource, tracesOfVersion } from './keep-source.ts';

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

/** `stillLacking` can narrow down the keys of the sessions that hold more than their copy. */
async function noteShortCopy(
  context: Context,
  source: number,
  stillLacking = async (keys: string[], _seen: Traces): Promise<string[]> => keys,
): Promise<void> {
  const { index, state } = context;
  for (const { n, stamp, keptAt } of copiesBehind(context, source)) {
    const kept = await tracesOfVersion(context, n);
    const seen = tracesIn(index, 'source = ?', source);
    const keys = sessionsWithLosses(seen, kept);
    if (keys.length === 0) continue;
    const query = sql<{ sessionId: string; seenUntil: number | null }>(
      index,
      'SELECT id AS sessionId, updated_at AS seenUntil FROM sessions WHERE source = ? AND key = ?',
    );
    for (const key of await stillLacking(keys, seen)) {
      const session = query.get(source, key);
      if (session) saveShortCopy(state, { ...session, stamp, copiedAt: keptAt });
    }
  }
}

/** Notes which sessions of these sources hold more than their copies. Once their files are gone, only the index knows. */
export async function noteShortCopies(context: Context, sources: readonly number[]): Promise<void> {
  for (const source of sources) await noteShortCopy(context, source);
}

/** The same for a source that has shrunk to `now`. A session whose end is still there can yet be copied. */
export function noteCut(context: Context, source: number, now: Job): Promise<void> {
  return noteShortCopy(context, source, async (keys, seen) => {
    const left = await tracesOfSource(context, now.harness, accessOf(context, now), now.source);
    return sessionsWithLosses(endsOf(seen), left).filter((key) => keys.includes(key));
  });
}

/** A copy that has become an earlier version is indexed under other ids and another stamp, which take over its marks. */
export function markEarlierVersion(context: Context, n: number, indexedAs: Source): void {
  const archive = context.existingArchive();
  const version = archive && readVersion(archive, n);
  if (!version) return;
  const family = familyOf(harnessNamed(version.harness));
  for (const mark of shortCopiesWith(context.state, version.stamp)) {
    const key = version.lostSessions.find((each) => sessionIdOf(family, each) === mark.sessionId);
    if (key === undefined) continue;
    const sessionId = sessionIdOf(family, earlierKey(key, n));
    saveShortCopy(context.state, { ...mark, sessionId, stamp: sourceStamp(indexedAs) });
  }
}
