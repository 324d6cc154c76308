import { Console } from 'node:console';
import { resolve } from 'node:path';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { UserError } from '../../../shared/errors.ts';
import { localFolder } from '../../baton/tree/project-files.ts';
import { createServer } from '../../mcp/server.ts';
import { locationsOf } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';

type Options = GlobalOptions & { readonly project?: string; readonly allProjects?: boolean };

export async function run(options: Options): Promise<void> {
  // Standard output carries the protocol, which one line logged by a library would break.
  globalThis.console = new Console(process.stderr);
  const project = options.project === undefined ? undefined : localFolder(resolve(options.project));
  if (project === null) throw new UserError(`--project ${options.project} is not a folder.`);
  const grant = { project, startedIn: process.cwd(), allProjects: options.allProjects === true };
  const { server, connection } = createServer(await locationsOf(options), grant);
  const hungUp = new Promise((done) => process.stdin.once('end', done).once('close', done));
  await server.connect(new StdioServerTransport());
  await hungUp;
  await connection.close();
}
