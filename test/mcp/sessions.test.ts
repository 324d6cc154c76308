import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { mcpSetups } from '../../main/engine/mcp-setups.ts';
import { prompt, ROUTE_STORY, RULES, reply, shell } from '../support/baton.ts';
import { BIN, cleanEnv, commandLine } from '../support/cli.ts';
import { SAMPLE_ID, writeSample } from '../support/indexed.ts';
import { connectMcp } from '../support/mcp.ts';
import { put, scratch } from '../support/scratch.ts';
import { putTranscript, turns } from '../support/transcript.ts';

const TOKEN = `ghp_${'aB3dE5gH7jK9'.repeat(3)}`;
const OTHER_ID = '3f2a9c1e-0000-4e80-a1c3-9d4f6b8e2a71';

async function twoProjects(steps = ROUTE_STORY) {
  const [home, own, other] = [scratch(), scratch(), scratch()];
  await writeSample(home, 'claude-code', steps, { cwd: own, title: 'Route length' });
  const foreign = [prompt('Change the payroll length. Never print salaries.'), reply('Changed.')];
  await writeSample(home, 'codex', foreign, {
    id: OTHER_ID,
    cwd: other,
    title: 'Payroll',
    startedAt: Date.UTC(2026, 3),
  });
  return { home, own, other };
}

const titles = (text) => [...text.matchAll(/[0-9a-f]{16} · ([^·]+) ·/g)].map(([, title]) => title).sort();

test("no argument reaches another project's sessions", async () => {
  const { home, own, other } = await twoProjects();
  const [{ id: foreignId }] = await commandLine(home).json('list', '--project', other);
  const { client, call, refusal } = await connectMcp(home, own);
  expect((await client.listResources()).resources.map(({ uri }) => uri)).toEqual([
    'carryover://baton/current',
    'carryover://ledger/index',
    'carryover://salience/report',
  ]);
  expect(titles(await call('list_sessions', { all_projects: true }))).toEqual(['Route length']);
  expect(titles(await call('search_sessions', { query: 'length', projects: null }))).toEqual(['Route length']);
  expect(await call('search_sessions', { query: `length project:${other}` })).toMatch(/^Nothing found\. [^·]*$/);
  for (const tool of ['get_baton', 'read_session', 'get_drop_report', 'save_handoff'])
    expect(await refusal(tool, { session: foreignId })).toBe(
      `There is no session "${foreignId}" in this project. list_sessions and search_sessions give the ids.`,
    );
  // Among all sessions this start of an id is ambiguous, and saying so would name the other one.
  expect(await call('get_baton', { session: '3f2a9c1e' })).toContain(RULES[0]);

  const mark = `Carryover baton v1 from session ${foreignId}.`;
  await writeSample(home, 'claude-code', [prompt(`Go on. It is ${mark}`), reply('Yes.')], {
    cwd: own,
    startedAt: Date.UTC(2026, 4),
  });
  expect((await commandLine(home).run('baton', SAMPLE_ID)).stdout).toContain('salaries');
  expect(await call('get_baton')).not.toContain('salaries');
});

test('an empty answer says what to try, and when the folder may be the wrong one', async () => {
  const { home, own } = await twoProjects();
  const inProject = await connectMcp(home, own);
  expect(await inProject.call('search_sessions', { query: 'what about the route last week?' })).toContain(
    'fewer words',
  );
  const elsewhere = scratch();
  const { call } = await connectMcp(home, elsewhere);
  const advice = `No session has worked in ${elsewhere}. If that is the wrong folder, the user can add --project to the server's command.`;
  expect([await call('list_sessions'), await call('search_sessions', { query: 'length' })]).toEqual([advice, advice]);
});

test("the user's flags, the client's roots and links decide the project", async () => {
  const { home, own, other } = await twoProjects();
  const link = join(scratch(), 'link');
  symlinkSync(own, link);
  await writeSample(home, 'pi', [prompt('Through a link.'), reply('Yes.')], { cwd: link, title: 'Linked' });
  const dataDir = scratch();
  const listed = async (cwd, options) =>
    titles(await (await connectMcp(home, cwd, { dataDir, ...options })).call('list_sessions'));
  expect(await listed(own, { flags: ['--all-projects'] })).toEqual(['Linked', 'Payroll', 'Route length']);
  expect(await listed(own, { flags: ['--project', other], roots: [own] })).toEqual(['Payroll']);
  expect(await listed(home, { roots: [own] })).toEqual(['Linked', 'Route length']);
  expect(await listed(home)).toEqual([]);
});

test('every answer is redacted, also where it cuts, and bounded; paging loses nothing', async () => {
  const long = Array.from({ length: 9000 }, (_, at) => `w${at}`).join(' ');
  const { home, own } = await twoProjects([
    prompt(`Deploy. Never use the token ${TOKEN} in tests.`),
    shell('env', `needle ${'x '.repeat(65)}${TOKEN}\n${'y'.repeat(590)} ${TOKEN}`),
    reply(long),
    { kind: 'compaction', summary: 'Deployed the app.' },
    ...Array.from({ length: 20 }, () => reply(long.slice(0, 3000))),
  ]);
  const { call, refusal, read } = await connectMcp(home, own);
  const answers = await Promise.all([
    call('read_session', { session: 'last', limit: 200 }),
    call('get_drop_report'),
    call('search_sessions', { query: 'needle' }),
    call('get_baton', { budget: 6000 }),
    read('carryover://salience/report'),
  ]);
  expect(answers.filter((text) => text.includes('ghp') || !text.includes('[RED') || text.length > 32_000)).toEqual([]);
  expect(answers[0]).toMatch(/\n\[1\] Tool Bash\n {2}\$ env\n.*\n\nGo on with from=\d+\.$/s);
  expect(answers[1]).toMatch(/^- dropped rule: Never use the token \[REDACTED:[\w-]+\] in tests/m);

  let [whole, offset] = ['', '0'];
  while (offset) {
    const page = await call('read_session', { session: 'last', from: 2, limit: 1, offset: Number(offset) });
    whole += page.split('\n')[3].slice(2);
    offset = /offset=(\d+)\]/.exec(page)?.[1];
  }
  expect(whole).toBe(long);
  expect(await call('read_session', { session: 'last', from: -1 })).toMatch(/This is the end of the session\.$/);
  expect(await refusal('read_session', { session: 'last', from: 999 })).toMatch(/^This session has \d+ events/);
  expect(await refusal('get_drop_report', { compaction: 2 })).toBe('This session has 1 compaction.');
  expect(await refusal('get_baton', { budget: 1e6 })).toContain('budget');
});

test('the default baton is not that of the session which asks for it', async () => {
  const { home, own } = await twoProjects();
  const lines = turns('asking', 1, { cwd: own, from: 5000 });
  lines[1].message.content = [{ type: 'tool_use', id: 'call', name: 'mcp__carryover__get_baton', input: {} }];
  putTranscript(home, 'asking', lines);
  const { call } = await connectMcp(home, own);
  expect(await call('get_baton')).toMatch(/^# Baton: Route length/);
  expect(await call('get_baton', { session: 'last' })).toMatch(/^# Baton: question 5000/);
});

test('answers what has come when its input ends, with nothing but protocol', async () => {
  const { home, own } = await twoProjects();
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'list_sessions', arguments: {} } };
  const { status, stdout } = spawnSync(process.execPath, [BIN, 'mcp', '--home', home, '--data-dir', scratch()], {
    input: `not JSON\n${JSON.stringify(call)}\n`,
    cwd: own,
    env: cleanEnv(),
  });
  expect([status, titles(JSON.parse(stdout).result.content[0].text)]).toEqual([0, ['Route length']]);
});

test('the printed registration starts a server that finds a moved store', async () => {
  const [home, own, store] = [scratch(), scratch(), scratch()];
  put(join(store, 'projects/p/s.jsonl'), turns('s', 1, { cwd: own }));
  const env = cleanEnv({ CLAUDE_CONFIG_DIR: store, SOME_TOKEN: 'private' });
  const setup = (harness) => spawnSync(process.execPath, [BIN, 'mcp', '--setup', harness], { env, encoding: 'utf8' });
  const server = JSON.parse(setup('claude').stdout).mcpServers.carryover;
  expect(server).toEqual({ command: process.execPath, args: [BIN, 'mcp'], env: { CLAUDE_CONFIG_DIR: store } });
  expect(titles(await (await connectMcp(home, own, { server })).call('list_sessions'))).toEqual(['question 0']);
  expect(setup('aider').stderr).toBe('carryover: Aider takes no MCP servers.\n');
});

test("every harness's registration carries the packaged app's variable", () => {
  const runtime = {
    executable: '/opt/My "App"',
    script: '/opt/cli.js',
    isElectron: true,
    platform: 'linux',
    home: '/h',
    env: {},
  };
  const setups = mcpSetups({ home: '/h', dataDir: '/h/.local/share/carryover', storeEnv: {} }, [], runtime);
  const { codex, ...others } = Object.fromEntries(setups.map(({ harness, text }) => [harness, text]));
  expect(codex).toBe(
    '[mcp_servers.carryover]\ncommand = "/opt/My \\"App\\""\nargs = ["/opt/cli.js","mcp"]\nenv.ELECTRON_RUN_AS_NODE = "1"\n',
  );
  for (const text of Object.values(others))
    expect(JSON.stringify(parseYaml(text))).toMatch(
      /"\/opt\/My \\"App\\"".*"env(ironment)?":\{"ELECTRON_RUN_AS_NODE":"1"\}/,
    );
});

test('an argument that a tool does not have is named after its answer, and no schema invites one', async () => {
  const { home, own } = await twoProjects();
  const { client } = await connectMcp(home, own);
  const texts = async (name, input) =>
    (await client.callTool({ name, arguments: input })).content.map(({ text }) => text);
  expect(await texts('get_baton', { session_id: 'f00d', budget: 2000 })).toEqual([
    expect.stringContaining(RULES[0]),
    'Ignored: session_id. The arguments of get_baton are: session, budget.',
  ]);
  expect(await texts('list_sessions', { limit: 1 })).toHaveLength(1);
  const { tools } = await client.listTools();
  expect(tools.map(({ inputSchema }) => inputSchema.additionalProperties)).toEqual(Array(7).fill(undefined));
});
