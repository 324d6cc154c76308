import { Console } from 'node:console';
import { resolve } from 'node:path';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { UsageError, UserError } from '../../../shared/errors.ts';
import { localFolder } from '../../baton/tree/project-files.ts';
import type { Locations } from '../../engine/context.ts';
import { mcpSetups } from '../../engine/mcp-setups.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { createServer } from '../../mcp/server.ts';
import { locationsOf } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { print, warn } from '../output.ts';

type Options = GlobalOptions & { readonly project?: string; readonly allProjects?: boolean; readonly setup?: string };

export async function run(options: Options): Promise<void> {
  // Standard output carries the protocol, which one line logged by a library would break.
  globalThis.console = new Console(process.stderr);
  const project = options.project === undefined ? undefined : localFolder(resolve(options.project));
  if (project === null) throw new UserError(`--project ${options.project} is not a folder.`);
  if (options.setup !== undefined) {
    const flags = [...(project ? ['--project', project] : []), ...(options.allProjects ? ['--all-projects'] : [])];
    return printSetup(options.setup, await locationsOf(options), flags);
  }
  const grant = { project, startedIn: process.cwd(), allProjects: options.allProjects === true };
  const { server, connection } = createServer(await locationsOf(options), grant);
  const hungUp = new Promise((done) => process.stdin.once('end', done).once('close', done));
  await server.connect(new StdioServerTransport());
  await hungUp;
  await connection.close();
}

function printSetup(harnessName: string, locations: Locations, flags: readonly string[]): Promise<void> {
  const { id, name } = harnessNamed(harnessName);
  const setup = mcpSetups(locations, flags).find(({ harness }) => harness === id);
  if (!setup) throw new UsageError(`${name} takes no MCP servers.`);
  warn(`Add this to ${setup.where}:`);
  return print(setup.text.trimEnd());
}
