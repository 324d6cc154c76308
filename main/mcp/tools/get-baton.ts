import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { BUDGET } from '../../../shared/baton.ts';
import { READ_ONLY } from '../answer.ts';
import { serveBaton, sessionToTakeOver } from '../batons.ts';
import type { Connection } from '../connection.ts';
import { addTool } from '../tool.ts';
import { sessionName } from '../wording.ts';

/** Leaves the longest answer over five characters for each token. */
const LARGEST_BUDGET = 6000;

const input = z.object({
  session: sessionName
    .optional()
    .describe("An id from list_sessions. Default: the project's newest session, other than yours where that is known."),
  budget: z.int().min(BUDGET.least).max(LARGEST_BUDGET).default(BUDGET.usual).describe('The most tokens to return.'),
});

export function addGetBaton(server: McpServer, connection: Connection): void {
  const description =
    "Get a handoff from an earlier session of any coding agent in this project: its goal, next step, the user's rules, failed attempts, decisions and the code in play. Use it to carry on that work.";
  const tool = { name: 'get_baton', title: 'Get a baton', description, input, annotations: READ_ONLY };
  addTool(server, connection, tool, async ({ session, budget }) => {
    const history = await connection.history();
    const { id } = session ? history.scope.session(session) : sessionToTakeOver(history);
    return (await serveBaton(connection, history, { id, budget })).markdown;
  });
}
