import { describeShortCopy, type Restored } from '../../../shared/archive.ts';
import { UserError } from '../../../shared/errors.ts';
import { archivedAccess } from '../../archive/access.ts';
import { relocated } from '../../archive/relocate.ts';
import { hasMoreFiles } from '../../archive/remnant.ts';
import { restoreFiles } from '../../archive/restore.ts';
import { readVersion, type Version, versionHeads } from '../../archive/versions.ts';
import { familyOf } from '../../harnesses/harness.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { findSession, getSession, type IndexedSession, ownSubagentsOf } from '../../index/query/sessions.ts';
import type { Database } from '../../stores/sqlite.ts';
import type { Context } from '../context.ts';
import { missingBaseNote } from '../missing-base.ts';
import { familyRootsOf } from '../whereabouts.ts';
import { restoreObstacle, versionOf } from './restorable.ts';
import { cleanUpWarning } from './retention.ts';

/** Where a clean-up took a file with events first, the version before that is the one with all the files. */
function fullestFormOf(archive: Database, version: Version): Version {
  return versionHeads(archive, familyOf(harnessNamed(version.harness)))
    .flatMap(({ n, state }) => (state === 'earlier' && readVersion(archive, n)) || [])
    .filter(({ source }) => source.parts.some(({ path }) => path === version.path))
    .reduce((fullest, earlier) => (hasMoreFiles(earlier.source, fullest.source) ? earlier : fullest), version);
}

/** What the harness's resume needs beside the session: the history that it continues, and its subagents. */
function companionsOf({ index }: Context, session: IndexedSession): IndexedSession[] {
  const found = new Map([[session.id, session]]);
  for (const each of found.values()) {
    const base = each.facts.base && each.parentId ? findSession(index, each.parentId) : undefined;
    const subagents = ownSubagentsOf(index, each);
    for (const other of base ? [base, ...subagents] : subagents) if (!found.has(other.id)) found.set(other.id, other);
  }
  return [...found.values()].filter((other) => other.sourceGone && other.source !== session.source);
}

export async function restore(context: Context, id: string): Promise<Restored> {
  const obstacle = restoreObstacle(context, id);
  if (obstacle) throw new UserError(obstacle);
  const session = getSession(context.index, id);
  const roots = familyRootsOf(context, harnessNamed(session.harness));
  const results: Restored[] = [];
  const warnings: string[] = [];
  for (const each of [session, ...companionsOf(context, session)]) {
    const version = restoreObstacle(context, each.id) ? undefined : versionOf(context, each);
    if (!version) continue;
    const { n, source } = fullestFormOf(context.archive(), version);
    const here = relocated(source, roots, context.locations.home);
    results.push(await restoreFiles(here, archivedAccess(context.archive(), n), roots));
    const copy = each === session ? undefined : `The copy of session ${each.id.slice(0, 8)}, which goes with it,`;
    if (each.copyEndsEarly) warnings.push(describeShortCopy(each.copyEndsEarly, copy));
  }
  const missingBase = missingBaseNote(context, session);
  return {
    written: results.flatMap(({ written }) => written),
    skipped: results.flatMap(({ skipped }) => skipped),
    warning: [missingBase, ...warnings, cleanUpWarning(context, session)].filter(Boolean).join(' ') || undefined,
    ...(missingBase && { lacksBase: true }),
  };
}
