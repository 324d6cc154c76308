import type { Command } from '../../../shared/harnesses.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import type { Resume } from '../harness.ts';

/** An id comes from a file, and must not be able to pose as an option or a path. */
const PLAIN_ID = /^\w[\w.:@+-]*$/;

/** A subagent's `resumeHandle` is the id of the session that started it. */
export function resumeWith(start: Command, session: SessionFacts): Resume {
  const id = session.resumeHandle ?? session.nativeId;
  if (id === undefined || !PLAIN_ID.test(id)) return { unavailable: 'The session has no usable id.' };
  const command: Command = [...start, id];
  if (session.parent?.relation !== 'subagent') return { command };
  return { command, note: 'A subagent cannot be resumed alone. This resumes the session that started it.' };
}

/** A leading space keeps a prompt from being read as an option, a file to attach or a subcommand. */
export function launchWith(program: string, prompt: string): Command {
  return [program, /^[-@]|^\S*$/.test(prompt) ? ` ${prompt}` : prompt];
}
