import { resolve } from 'node:path';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { UserError } from '../../../shared/errors.ts';
import type { Hider } from '../../analysis/redaction/known-secrets.ts';
import { hiderFor } from '../../engine/session-secrets.ts';
import { findSession } from '../../index/query/sessions.ts';
import { cleanLine, onePage, READ_ONLY } from '../answer.ts';
import { type HeldBaton, heldBatons } from '../batons.ts';
import type { Connection } from '../connection.ts';
import type { CheckedFile } from '../saved-ledger.ts';
import { addTool } from '../tool.ts';
import { staysInside, symbolsNamed, unfold, withCallees } from '../unfold.ts';
import { sessionName } from '../wording.ts';

const input = z.object({
  file: z.string().min(1).max(2000).describe('The path as the baton gives it.'),
  symbols: z
    .array(z.string().max(200))
    .max(50)
    .default([])
    .describe('Names from the index, such as total or Cart.total. Default: all that were folded.'),
  include_callees: z.boolean().default(true).describe('Also give the functions that these call directly.'),
  session: sessionName.optional().describe("The session id in the baton's first lines. Default: the latest baton."),
});

export function addRehydrate(server: McpServer, connection: Connection): void {
  const description =
    'Give back the exact code of functions that a baton folded to a signature. Where the file has changed since, gives both the snapshot and the current code.';
  const tool = { name: 'rehydrate', title: 'Unfold code', description, input, annotations: READ_ONLY };
  addTool(server, connection, tool, (request) => rehydrate(connection, request));
}

async function rehydrate(connection: Connection, request: z.infer<typeof input>): Promise<string> {
  const workingFolder = await connection.folder();
  const session = request.session && (await ledgerIdOf(connection, workingFolder, request.session));
  const { folder, ledger, file } = findListed(heldBatons(connection, workingFolder), { ...request, session });
  const named = symbolsNamed(file, request.symbols);
  if (named.length === 0) return `The baton folded nothing in ${file.path}.`;
  const wanted = request.include_callees ? withCallees(ledger, named) : named;
  const sections = onePage(await unfold(folder, wanted, await hiderOf(connection, ledger.sessionId)));
  const leftOut = wanted.slice(sections.length).map(({ file, symbol }) => `${symbol.name} in ${file.path}`);
  return [
    `From the baton of session ${ledger.sessionId}, in ${folder}.`,
    ...sections,
    ...(leftOut.length > 0 ? [`No room for these, so ask for them apart: ${cleanLine(leftOut.join(', '), 1500)}`] : []),
  ].join('\n\n');
}

/** A saved ledger can be of a session that the index lacks, and then only a secret's own form or label tells. */
async function hiderOf(connection: Connection, sessionId: string): Promise<Hider> {
  const { index } = (await connection.history()).engine.context;
  const session = findSession(index, sessionId);
  return session ? hiderFor(index, session) : (text) => text;
}

/** The ledgers come first, since a saved one can be of a session that the index lacks. */
async function ledgerIdOf(connection: Connection, workingFolder: string, name: string): Promise<string> {
  for (const { ledger } of heldBatons(connection, workingFolder)) if (ledger.sessionId.startsWith(name)) return name;
  return (await connection.history()).scope.session(name).id;
}

function findListed(
  batons: Iterable<HeldBaton>,
  { file: path, session = '' }: z.infer<typeof input>,
): HeldBaton & { folder: string; file: CheckedFile } {
  const listed = new Set<string>();
  for (const { folder, ...held } of batons) {
    if (!folder || !held.ledger.sessionId.startsWith(session)) continue;
    for (const file of held.ledger.files.filter((one) => staysInside(one.path))) {
      if (resolve(folder, file.path) === resolve(folder, path)) return { ...held, folder, file };
      listed.add(file.path);
    }
  }
  const advice =
    listed.size > 0
      ? `These are: ${cleanLine([...listed].join(', '), 2000)}.`
      : 'None lists any: call get_baton first, or read the file yourself.';
  throw new UserError(`${path} is not among the project's files in a baton's ledger. ${advice}`);
}
