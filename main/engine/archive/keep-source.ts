import { existsSync } from 'node:fs';
import { archivedAccess } from '../../archive/access.ts';
import { Draft } from '../../archive/draft.ts';
import { isLeftoverOf, isRemnantOf } from '../../archive/remnant.ts';
import {
  currentVersion,
  dropSource,
  dropVersion,
  readVersion,
  retireVersion,
  type VersionHead,
  versionsOf,
} from '../../archive/versions.ts';
import { familyOf, type Harness } from '../../harnesses/harness.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { sessionsWithLosses, type Traces, tracesIn, tracesOf } from '../../index/losses.ts';
import { sessionIdOf } from '../../index/session-id.ts';
import { type Job, readJob } from '../../index/source-rows.ts';
import { liveAccess, type PartAccess } from '../../stores/access.ts';
import { sourceStamp } from '../../stores/cursor.ts';
import { isInside } from '../../stores/paths.ts';
import type { Source } from '../../stores/source.ts';
import { sql } from '../../stores/sqlite.ts';
import { saveShortCopy, shortCopiesWith } from '../../user/short-copies.ts';
import type { Context } from '../context.ts';
import { familyRootsOf } from '../whereabouts.ts';

export async function tracesOfSource(
  context: Context,
  harness: string,
  access: PartAccess,
  source: Source,
): Promise<Traces> {
  const scope = { pricer: await context.pricer(), projectOf: (cwd: string) => cwd, route: (key: string) => ({ key }) };
  return tracesOf({ ...scope, harness: harnessNamed(harness), access }, source);
}

export async function tracesOfVersion(context: Context, n: number): Promise<Traces> {
  const version = readVersion(context.archive(), n);
  if (!version) return new Map();
  return tracesOfSource(context, version.harness, archivedAccess(context.archive(), n), version.source);
}

/** The sessions of which a version holds more than the index does for a source. */
async function lostSince(context: Context, version: number, source: number): Promise<string[]> {
  return sessionsWithLosses(await tracesOfVersion(context, version), tracesIn(context.index, 'source = ?', source));
}

/**
 * Whether a session also lies in a fuller source that has this one's file as a part, and so answers for what `kept` has
 * lost. One that is deleted answers only for what its copy holds.
 */
function isMirrorOf(
  { index }: Context,
  { harness, source }: Job,
  kept: Source | undefined,
  sessionKey: string,
): boolean {
  const [file, ...others] = source.parts;
  const id = sessionIdOf(familyOf(harnessNamed(harness)), sessionKey);
  const fuller = sql<{ n: number; gone: number; listed: number }>(
    index,
    `SELECT sources.n, gone, listed FROM sessions JOIN sources ON sources.n = sessions.source JOIN source_files USING (source)
     WHERE id = ? AND rank > ? AND source_files.path = ?`,
  );
  const holdsKept = (n: number): boolean => {
    const copy = readJob(index, n)?.source;
    return copy !== undefined && kept !== undefined && isLeftoverOf(copy, kept);
  };
  return (
    others.length === 0 &&
    fuller.all(id, source.rank ?? 0, file?.path).some(({ n, gone, listed }) => (gone ? holdsKept(n) : listed))
  );
}

/**
 * What seemed lost can come back: a document was caught half written, or a side file was restored. The version that
 * was kept for it then goes. True when one did.
 */
async function dropRecouped(context: Context, harness: Harness, source: Source, current: number): Promise<boolean> {
  const archive = context.archive();
  const names = new Set(source.parts.map(({ name }) => name));
  let traces: Traces | undefined;
  let hasDropped = false;
  for (const head of versionsOf(archive, familyOf(harness), source.key).toReversed()) {
    const earlier = head.state === 'earlier' && readVersion(archive, head.n);
    if (!earlier) continue;
    if (!earlier.source.parts.every(({ name }) => names.has(name))) break;
    traces ??= await tracesOfVersion(context, current);
    if (sessionsWithLosses(await tracesOfVersion(context, earlier.n), traces).length > 0) break;
    dropVersion(archive, earlier.n);
    hasDropped = true;
  }
  return hasDropped;
}

/** A copy that adds nothing to one that ended early, as that of a restored file, ends early too. */
async function carryMarks(context: Context, base: VersionHead, draft: number, source: Source): Promise<void> {
  const marks = shortCopiesWith(context.state, base.stamp);
  if (marks.length === 0) return;
  const gains = sessionsWithLosses(await tracesOfVersion(context, draft), await tracesOfVersion(context, base.n));
  if (gains.length > 0) return;
  for (const mark of marks) saveShortCopy(context.state, { ...mark, stamp: sourceStamp(source) });
}

/** Brings the archive's copy of a live source up to date. True when that changed its earlier versions. */
export async function keepSource(
  context: Context,
  job: Job,
  capBytes: number,
  isWanted: () => boolean,
): Promise<boolean> {
  const archive = context.archive();
  const harness = harnessNamed(job.harness);
  const access = liveAccess(harness.readRows);
  for (;;) {
    const head = currentVersion(archive, familyOf(harness), job.source.key);
    const source = access.latest(job.source);
    if (head?.stamp === sourceStamp(source) && head.harness === harness.id) return false;
    const base = head && readVersion(archive, head.n);
    const draft = new Draft(archive, { harness, source, access, base, capBytes });
    try {
      const n = await draft.copy();
      const losses =
        base && draft.isRewrite
          ? sessionsWithLosses(await tracesOfVersion(context, base.n), await tracesOfVersion(context, n))
          : [];
      const lost = losses.filter((key) => !isMirrorOf(context, job, base?.source, key));
      if (base) await carryMarks(context, base, n, source);
      if (!isWanted()) return false;
      // A clean-up takes files one by one. Our copy stays whole, side files and title included, for when it is done.
      if (base && lost.length === 0 && isRemnantOf(base.source, source)) return false;
      if (!draft.publish(lost)) continue;
      // A log that only grows is not decoded again at every line.
      const mayRecoup = draft.isRewrite || source.parts.length > (base?.source.parts.length ?? 0);
      return lost.length > 0 || (mayRecoup && (await dropRecouped(context, harness, source, n)));
    } finally {
      draft.discard();
    }
  }
}

/** The files in our present copy of a source. */
export function keptPaths(context: Context, { harness, source }: Job): string[] {
  const head = currentVersion(context.archive(), familyOf(harnessNamed(harness)), source.key);
  return (head && readVersion(context.archive(), head.n))?.source.parts.map(({ path }) => path) ?? [];
}

/**
 * A harness that moves or compresses a file leaves our copy of the old one behind. Once the new one is kept, the old
 * one goes, or stays as an earlier version if it held more. A mirror that was among the source's `formerPaths` just
 * goes, since the source answers for its losses. True when the index has versions to catch up with.
 */
export async function retireMoved(
  context: Context,
  job: Job,
  source: number,
  formerPaths: readonly string[],
): Promise<boolean> {
  const { index } = context;
  const harness = harnessNamed(job.harness);
  const moved = sql<{ archived: number; path: string; rank: number }>(
    index,
    `SELECT DISTINCT archived, path, rank FROM sessions AS kept JOIN sessions AS old USING (id) JOIN sources ON sources.n = old.source
     WHERE kept.source = :source AND gone = 1 AND family = :family AND NOT EXISTS (
       SELECT 1 FROM sessions WHERE source = old.source AND id NOT IN (SELECT id FROM sessions WHERE source = :source))`,
  ).all({ source, family: familyOf(harness) });
  let hasRetired = false;
  for (const { archived, path, rank } of moved) {
    const wasMirror = rank < (job.source.rank ?? 0) && formerPaths.includes(path);
    const lost = wasMirror ? [] : await lostSince(context, archived, source);
    const paths = [path, job.source.parts[0]?.path ?? ''];
    const isInSameStore = familyRootsOf(context, harness).some((root) => paths.every((each) => isInside(root, each)));
    // A backup in an added folder, or a poorer format that was left behind, does not take the original's place.
    if (!wasMirror && lost.length === 0 && (!isInSameStore || rank > (job.source.rank ?? 0))) continue;
    retireVersion(context.archive(), archived, lost);
    hasRetired = true;
  }
  return hasRetired;
}

/**
 * The harness still has the source, so our copy goes, unless it holds what the harness has since rewritten away.
 * True when that left an earlier version to show.
 */
export async function releaseSource(context: Context, job: Job, source: number): Promise<boolean> {
  const archive = context.existingArchive();
  const current = archive && currentVersion(archive, familyOf(harnessNamed(job.harness)), job.source.key);
  if (!archive || !current) return false;
  const losses = current.stamp === sourceStamp(job.source) ? [] : await lostSince(context, current.n, source);
  const kept = losses.length > 0 ? readVersion(archive, current.n)?.source : undefined;
  const lost = losses.filter((key) => !isMirrorOf(context, job, kept, key));
  // The index can be behind a deletion.
  if (!job.source.parts.every(({ path }) => existsSync(path))) return false;
  retireVersion(archive, current.n, lost);
  return lost.length > 0;
}

/**
 * A damaged database cannot be copied, yet it has taken the place of our copy in the index. The copy becomes an earlier
 * version, as after any rewrite, if it holds what can no longer be read. True when it did.
 */
export async function retireDamaged(context: Context, job: Job, source: number): Promise<boolean> {
  const current = currentVersion(context.archive(), familyOf(harnessNamed(job.harness)), job.source.key);
  if (!current) return false;
  const lost = await lostSince(context, current.n, source);
  if (lost.length > 0) retireVersion(context.archive(), current.n, lost);
  return lost.length > 0;
}

/** Drops every version of a source that holds a forgotten session. */
export function purgeSource(context: Context, job: Job): void {
  const archive = context.existingArchive();
  if (archive) dropSource(archive, familyOf(harnessNamed(job.harness)), job.source.key);
}
