import type { Command } from '../../../shared/harnesses.ts';
import type { SessionFacts } from '../../../shared/sessions.ts';
import { mcpServersIn } from '../common/commands.ts';
import type { Resume } from '../harness.ts';

/** An id comes from a file, and must not be able to pose as an option. */
const PLAIN_ID = /^\w[\w.-]*$/;

export function resumeInTerminal(session: SessionFacts): Resume {
  const id = session.resumeHandle ?? session.nativeId;
  if (id === undefined || !PLAIN_ID.test(id)) return { unavailable: 'The transcript has no usable session id.' };
  const command: Command = ['claude', '--resume', id];
  if (session.parent?.relation !== 'subagent') return { command };
  return { command, note: 'A subagent cannot be resumed alone. This resumes the session that started it.' };
}

export const mcpSetup = mcpServersIn('~/.claude.json, or .mcp.json in a project');
