import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { plural } from '../../../shared/format.ts';
import type { SessionHits } from '../../../shared/search/results.ts';
import { hiderFor } from '../../engine/session-secrets.ts';
import { SEARCH_STAGE } from '../../engine/stages.ts';
import { getSession } from '../../index/query/sessions.ts';
import { clean, onePage, READ_ONLY } from '../answer.ts';
import type { Connection, History } from '../connection.ts';
import { addTool } from '../tool.ts';
import { sessionLine } from '../wording.ts';

const HITS_PER_SESSION = 3;
const NOTHING_FOUND = 'Nothing found. Every word must occur, so try fewer words, or list_sessions.';

const input = z.object({
  query: z
    .string()
    .min(1)
    .max(2000)
    .describe(
      'Words that must all occur. Also "a phrase", -word, file:path, harness:name, after:2026-01-24, is:error.',
    ),
  limit: z.int().min(1).max(25).default(8).describe('How many sessions.'),
});

export function addSearchSessions(server: McpServer, connection: Connection): void {
  const description =
    'Search what was said and run in past sessions of all coding agents in this project, to learn how something was solved or decided before. Each hit has its event number, for read_session.';
  const tool = { name: 'search_sessions', title: 'Search sessions', description, input, annotations: READ_ONLY };
  addTool(server, connection, tool, async (request) => search(await connection.history(), request));
}

async function search({ engine, scope }: History, request: z.infer<typeof input>): Promise<string> {
  if (scope.allowed?.length === 0) return scope.noSessionsNote();
  await engine.indexer.runStages([SEARCH_STAGE], 'asked');
  const { sessions, total, notes } = await engine.run('search', {
    ...request,
    hitsPerSession: HITS_PER_SESSION,
    projects: scope.allowed,
    redacts: true,
  });
  const sectionOf = ({ session, hits }: SessionHits): string =>
    [
      sessionLine(session, !scope.allowed),
      ...hits.map(({ seq, type, snippet }) => `  [${seq}] ${type}: ${clean(snippet.text)}`),
    ].join('\n');
  const { index } = engine.context;
  const page = onePage(sessions.map((found) => hiderFor(index, getSession(index, found.session.id))(sectionOf(found))));
  const more = total > page.length ? [`${plural(total, 'session')} match: add words, or raise the limit.`] : [];
  return [...notes, page.join('\n\n') || NOTHING_FOUND, ...more].join('\n\n');
}
