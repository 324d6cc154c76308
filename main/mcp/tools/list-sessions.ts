import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { createHider } from '../../analysis/redaction/known-secrets.ts';
import { currentCheckpoints } from '../../engine/handoff/checkpoints.ts';
import { writeIndexIfFree } from '../../index/database.ts';
import { latestSessionsOf } from '../../index/query/sessions.ts';
import { READ_ONLY } from '../answer.ts';
import type { Connection } from '../connection.ts';
import { addTool } from '../tool.ts';
import { sessionLine } from '../wording.ts';

const input = z.object({ limit: z.int().min(1).max(50).default(10) });

export function addListSessions(server: McpServer, connection: Connection): void {
  const description =
    'List the latest sessions of all coding agents in this project, newest first, with their ids. Yours is likely the first.';
  const tool = { name: 'list_sessions', title: 'List sessions', description, input, annotations: READ_ONLY };
  addTool(server, connection, tool, async ({ limit }) => {
    const { engine, scope } = await connection.history();
    const { index } = engine.context;
    const sessions = latestSessionsOf(index, scope.allowed, limit + 1);
    const shown = sessions.slice(0, limit);
    // Checkpoints are stored with their secrets, so that no session is read whole again for its title.
    const checkpoints = currentCheckpoints(
      engine.context,
      shown.map(({ id }) => id),
      writeIndexIfFree,
    );
    const lines = shown.flatMap((session) => {
      const secrets = checkpoints.get(session.id)?.secrets;
      return secrets ? createHider(secrets)(`- ${sessionLine(session, !scope.allowed)}`) : [];
    });
    if (sessions.length > limit) lines.push('There are older ones.');
    return lines.join('\n') || scope.noSessionsNote();
  });
}
