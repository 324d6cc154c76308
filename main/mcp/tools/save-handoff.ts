import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { HANDOFF_TOOL } from '../../../shared/hooks.ts';
import { hiderFor } from '../../engine/session-secrets.ts';
import type { Connection } from '../connection.ts';
import { addTool } from '../tool.ts';
import { sessionLine, sessionName } from '../wording.ts';

// No default for the session: the project's newest can be another terminal's, whose task must not be handed out.
const input = z.object({
  session: sessionName.describe("Your own session's id, as Carryover's hook or list_sessions gave it."),
  note: z
    .string()
    .optional()
    .describe('The exact next step, and what the transcript does not show. At most 2,000 characters are kept.'),
});

const annotations = { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false };

export function addSaveHandoff(server: McpServer, connection: Connection): void {
  const description =
    "Save this session's work for the next session that starts in this folder. Goal, rules, decisions and failed attempts are taken from the transcript; add only what they lack.";
  const tool = { name: HANDOFF_TOOL, title: 'Save a handoff', description, input, annotations };
  addTool(server, connection, tool, async (given) => {
    const { engine, scope } = await connection.history();
    const session = scope.session(given.session);
    const { handoff } = await engine.run('handOff', { id: session.id, cause: 'agent', note: given.note });
    if (handoff?.state === 'taken') return 'Another session has already taken this work up, so nothing was saved.';
    const hide = hiderFor(engine.context.index, session);
    return `Saved the handoff of ${hide(sessionLine(session))}.\nWith Carryover's hooks installed, the next session in this folder starts with it.`;
  });
}
