import { NotFoundError } from '../../shared/errors.ts';
import { archivedAccess } from '../archive/access.ts';
import { nextVersions, readVersion } from '../archive/versions.ts';
import { familyOf } from '../harnesses/harness.ts';
import { harnessNamed } from '../harnesses/registry.ts';
import { sessionIdOf } from '../index/session-id.ts';
import type { Job } from '../index/source-rows.ts';
import { earlierRoute, type Router } from '../index/write/routing.ts';
import { liveAccess, type PartAccess } from '../stores/access.ts';
import { isForgotten } from '../user/forgotten.ts';
import type { Context } from './context.ts';

/** Reads a source from the harness's files, or from the archive where that stands in for them. */
export function accessOf(context: Context, job: Job): PartAccess {
  if (job.failure !== undefined) {
    const fail = (): never => {
      throw new Error(job.failure);
    };
    return { latest: (source) => source, bytes: fail, records: fail };
  }
  if (!job.archived) return liveAccess(harnessNamed(job.harness).readRows);
  const archive = context.existingArchive();
  if (!archive) throw new NotFoundError('The archive that held this session is no longer there.');
  return archivedAccess(archive, job.archived.version);
}

export function routerOf(context: Context, job: Job): Router {
  const family = familyOf(harnessNamed(job.harness));
  const archive = job.archived && context.existingArchive();
  const version = archive && readVersion(archive, job.archived.version);
  const forgotten = (key: string): boolean => isForgotten(context.state, sessionIdOf(family, key));
  if (!archive || version?.state !== 'earlier') return (key) => (forgotten(key) ? 'forgotten' : { key });
  const next = nextVersions(archive, family, version);
  return (key) => {
    if (forgotten(key)) return 'forgotten';
    return next.has(key) ? earlierRoute(key, version.n, next.get(key)) : 'unwanted';
  };
}
