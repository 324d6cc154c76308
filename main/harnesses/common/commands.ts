/** Commands and settings that most terminal harnesses spell alike. */
import type { Command } from '../../../shared/harnesses.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import type { Harness, Resume } from '../harness.ts';

/** An id comes from a file, and must not be able to pose as an option. */
const PLAIN_ID = /^\w[\w.-]*$/;

/** Resumes by `resumeHandle` or the native id. A subagent whose handle is set resumes the session that started it. */
export function resumeById(commandFor: (id: string) => Command): Harness['resume'] {
  return (session: SessionFacts): Resume => {
    const id = session.resumeHandle ?? session.nativeId;
    if (id === undefined || !PLAIN_ID.test(id)) return { unavailable: 'The transcript has no usable session id.' };
    const command = commandFor(id);
    if (session.parent?.relation !== 'subagent' || session.resumeHandle === undefined) return { command };
    return { command, note: 'A subagent cannot be resumed alone. This resumes the session that started it.' };
  };
}

/** The usual `mcpServers` entry of a JSON settings file. */
export function mcpServersIn(where: string, extraFields: object = {}): NonNullable<Harness['mcpSetup']> {
  return (name, [command, ...args], env) => ({
    where,
    text: JSON.stringify({ mcpServers: { [name]: { command, args, env, ...extraFields } } }, null, 2),
  });
}
