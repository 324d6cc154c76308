import { localDay } from '../../shared/format.ts';
import { backlogSince } from '../engine/archive/backlog.ts';
import type { Context } from '../engine/context.ts';
import { WHEN_COPIES_ARE_MADE } from './archive-notes.ts';
import type { GlobalOptions } from './options.ts';
import { warn } from './output.ts';

/** Someone who has switched the archive on would take a session that is listed for one that is safe. */
export function warnOfBacklog(context: Context, { json, demo }: GlobalOptions): void {
  const since = json || demo ? undefined : backlogSince(context, Date.now());
  if (since !== undefined)
    warn(`The archive is behind, with changes from ${localDay(since)} on not copied. ${WHEN_COPIES_ARE_MADE}`);
}
