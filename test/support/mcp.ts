import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished } from 'vitest';
import { BIN, cleanEnv } from './cli.ts';
import { scratch } from './scratch.ts';

/** The SDK's client on the built command. A line of output that is not protocol fails the test. */
export async function connectMcp(home, cwd, { flags = [], roots, dataDir = scratch(), server } = {}) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities: roots ? { roots: {} } : {} });
  if (roots)
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: roots.map((folder) => ({ uri: pathToFileURL(folder).href })),
    }));
  const faults = [];
  client.onerror = (error) => faults.push(error);
  const own = { command: process.execPath, args: [BIN, 'mcp', ...flags, '--home', home, '--data-dir', dataDir] };
  await client.connect(new StdioClientTransport({ ...(server ?? own), cwd, env: cleanEnv(server?.env) }));
  onTestFinished(async () => {
    await client.close();
    expect(faults).toEqual([]);
  });
  const outcome = async (name, input, isError) => {
    const result = await client.callTool({ name, arguments: input });
    const { text } = result.content[0];
    if ((result.isError === true) !== isError) throw new Error(`${name} ${isError ? 'answered' : 'failed'}: ${text}`);
    return text;
  };
  return {
    client,
    call: (name, input = {}) => outcome(name, input, false),
    refusal: (name, input = {}) => outcome(name, input, true),
    read: async (uri) => (await client.readResource({ uri })).contents[0].text,
  };
}
