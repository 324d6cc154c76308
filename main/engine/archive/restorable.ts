import { currentVersion, readVersion, type Version } from '../../archive/versions.ts';
import { familyOf } from '../../harnesses/harness.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { PRESENCE } from '../../index/presence.ts';
import { getSession, type IndexedSession } from '../../index/query/sessions.ts';
import { readJob } from '../../index/source-rows.ts';
import { isFilePart } from '../../stores/source.ts';
import type { Context } from '../context.ts';

export function versionOf(context: Context, session: IndexedSession): Version | undefined {
  const archive = context.existingArchive();
  const job = readJob(context.index, session.source);
  if (!archive || !job) return undefined;
  const n = job.archived?.version ?? currentVersion(archive, familyOf(harnessNamed(job.harness)), job.source.key)?.n;
  return n === undefined ? undefined : readVersion(archive, n);
}

/** Why a session cannot be put back, in words for the user; null when it can. */
export function restoreObstacle(context: Context, id: string): string | null {
  const session = getSession(context.index, id);
  const { name, livesInProjects } = harnessNamed(session.harness);
  const job = readJob(context.index, session.source);
  const main = job?.source.parts[0];
  const instead = 'Export it, or hand its baton to a new session.';
  if (!main || !isFilePart(main))
    return `${name} keeps this session in a database, which Carryover never writes to. ${instead}`;
  if (livesInProjects)
    return `${name} keeps all of a project's sessions in one file, which Carryover never writes to. ${instead}`;
  if (job?.archived?.presence === PRESENCE.outOfReach)
    return `${main.path} is out of reach, not deleted: its disk is not mounted, or it cannot be read.`;
  return versionOf(context, session) ? null : 'The archive has no copy of this session.';
}
