import type { ResumeLine } from '../../shared/session-list.ts';
import { shellLine } from '../../shared/shell.ts';
import type { Resume } from '../harnesses/harness.ts';
import { harnessNamed } from '../harnesses/registry.ts';
import type { IndexedSession } from '../index/query/sessions.ts';

/** An id from a file that someone sent could be an option to the harness, or hold keys for the terminal. */
const UNSAFE = /^-|\p{Cc}/u;

export function resumeOf({ harness, facts, relation, sourceGone }: IndexedSession): Resume {
  if (relation === 'version')
    return { unavailable: 'An earlier version cannot be resumed. Hand its baton on instead.' };
  if (sourceGone)
    return { unavailable: 'Its harness no longer has this session. Restore it first, or hand its baton on.' };
  if ([facts.nativeId, facts.resumeHandle, facts.cwd].some((word) => word !== undefined && UNSAFE.test(word))) {
    return { unavailable: 'Its id or folder has characters that are not safe on a command line.' };
  }
  return harnessNamed(harness).resume(facts);
}

export function resumeLineOf(session: IndexedSession, platform: string): ResumeLine {
  const resume = resumeOf(session);
  return 'command' in resume ? { line: shellLine(resume.command, session.cwd, platform), note: resume.note } : resume;
}
