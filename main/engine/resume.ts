import type { ResumeLine } from '../../shared/session-list.ts';
import { shellLine } from '../../shared/shell.ts';
import type { Resume } from '../harnesses/harness.ts';
import { harnessNamed } from '../harnesses/registry.ts';
import type { IndexedSession } from '../index/query/sessions.ts';
import { restoreObstacle } from './archive/restorable.ts';
import type { Context } from './context.ts';
import { missingBaseNote } from './missing-base.ts';

/** An id from a file that someone sent could be an option to the harness, or hold keys for the terminal. */
const UNSAFE = /^-|\p{Cc}/u;

function harnessResume({ harness, facts }: IndexedSession): Resume {
  if ([facts.nativeId, facts.resumeHandle, facts.cwd].some((word) => word !== undefined && UNSAFE.test(word))) {
    return { unavailable: 'Its id or folder has characters that are not safe on a command line.' };
  }
  return harnessNamed(harness).resume(facts);
}

/** Restoring is advised only where it can be done, and leads to a command. */
function whyNotWhileGone(context: Context, session: IndexedSession): string {
  const obstacle = restoreObstacle(context, session.id);
  if (obstacle) return `This session can be neither resumed nor restored. ${obstacle}`;
  return 'command' in harnessResume(session)
    ? 'Its harness no longer has this session. Restore it first, or hand its baton on.'
    : 'Its harness no longer has this session. It can be restored, but no command resumes it. Hand its baton on instead.';
}

export function resumeOf(context: Context, session: IndexedSession): Resume {
  if (session.relation === 'version')
    return { unavailable: 'An earlier version cannot be resumed. Hand its baton on instead.' };
  if (session.sourceGone) return { unavailable: whyNotWhileGone(context, session) };
  const resume = harnessResume(session);
  if ('unavailable' in resume) return resume;
  const missing = missingBaseNote(context, session);
  return missing ? { ...resume, note: [resume.note, missing].filter(Boolean).join(' ') } : resume;
}

export function resumeLineOf(context: Context, session: IndexedSession, platform: string): ResumeLine {
  const resume = resumeOf(context, session);
  return 'command' in resume ? { line: shellLine(resume.command, session.cwd, platform), note: resume.note } : resume;
}
