import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { prompt, reply, section } from '../support/baton.ts';
import { BIN, cleanEnv } from '../support/cli.ts';
import { SAMPLE_ID, writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

const TOKEN = `ghp_${'aB3dE5gH7jK9'.repeat(3)}`;

async function setUp() {
  const [home, project, dataDir] = [scratch(), scratch(), scratch()];
  const steps = [prompt('hello'), reply('Hi.'), prompt('Add a cache and run the tests.'), reply('On it.')];
  await writeSample(home, 'claude-code', steps, { cwd: project, title: 'Caching' });
  const run = (args, { input = '', cwd = project } = {}) => {
    const words = [BIN, ...args, '--home', home, '--data-dir', dataDir];
    const { status, stdout, stderr } = spawnSync(process.execPath, words, {
      input,
      cwd,
      env: cleanEnv(),
      encoding: 'utf8',
    });
    return { status, stdout, stderr };
  };
  return {
    home,
    project,
    run,
    plans: (args = [], more = {}) => JSON.parse(run(['tasks', ...args, '--json'], more).stdout).plans,
  };
}

test("a plan from standard input is the project's, is ticked off there alone, and travels in the baton", async () => {
  const { run, plans, project } = await setUp();
  const input = `Replace the token ${TOKEN} and then run the \u001b[31mlinter. We use Postgres here. Find out why login is slow.`;
  expect(run(['tasks', '--no-save'], { input }).stdout).toContain('  - Run the linter\n');
  expect(plans()).toEqual([]);
  expect(run(['tasks'], { input })).toEqual({
    status: 0,
    stdout: `Project ${project.split('/').at(-1)}  0 of 3 done\n\nInvestigate\n  [ ] 3  Find out why login is slow\n\nImplement\n  [ ] 1  Replace the token [REDACTED:github]\n\nCheck automatically\n  [ ] 2  Run the linter\n`,
    stderr: '\nNot taken as tasks:\n  We use Postgres here.\n',
  });
  expect(plans([], { input })[0].tasks.length).toBe(3);

  const refusal = (id) => ({ status: 1, stdout: '', stderr: expect.stringContaining(`There is no task ${id} here`) });
  expect(run(['tasks', '--done', '1'], { cwd: scratch() })).toEqual(refusal(1));
  expect(run(['tasks', '--done', '1,9'])).toEqual(refusal(9));
  run(['tasks', '--done', '2,3']);
  run(['tasks', '--undo', '2']);
  expect(section(run(['baton', 'last']).stdout, 'Plan')).toEqual([
    '- [x] #3 Investigate: Find out why login is slow',
    expect.stringMatching(/^- \[ \] #1 Implement: Replace the token \[REDACTED:[\w-]+\]$/),
    '- [ ] #2 Check automatically: Run the linter',
  ]);
  run(['tasks', '--done', '1', '--remove', '2']);
  expect(run(['baton', 'last']).stdout).not.toContain('## Plan');
  expect(plans(['--clear'])).toEqual([]);
});

test('no output holds a secret, and tasks that differ only in theirs stay apart', async () => {
  const { run } = await setUp();
  const other = `${TOKEN.slice(0, -1)}0`;
  const input = `The old token was ${TOKEN}. Revoke ${TOKEN}. Revoke ${other}.`;
  for (const flags of [['--no-save'], ['--json'], [], ['--list'], ['--list', '--json']]) {
    const { stdout, stderr } = run(['tasks', ...flags], { input });
    expect(stdout).toMatch(/(?:Revoke \[REDACTED:github\][\s\S]*){2}/);
    expect(stdout + stderr).not.toContain(TOKEN.slice(0, 12));
  }
});

test('a password that one task names is hidden where it stands bare in another', async () => {
  const { run } = await setUp();
  const input = 'Set DB_PASSWORD=hunter2000x in the env. Remove hunter2000x from the logs.';
  for (const flags of [['--no-save'], [], ['--list', '--json']])
    expect(run(['tasks', ...flags], { input }).stdout).toContain('Remove [REDACTED:secret] from the logs');
});

test("a session's plan follows its baton, and is forgotten with it", async () => {
  const { run, plans, home, project } = await setUp();
  const [{ sessionId, ...plan }] = plans([SAMPLE_ID]);
  expect(plan).toEqual({
    project,
    sessionTitle: 'Caching',
    tasks: [
      { id: 1, phase: 'implement', text: 'Add a cache', done: false },
      { id: 2, phase: 'check', text: 'Run the tests', done: false },
    ],
  });
  expect(run(['tasks', SAMPLE_ID, '--prompt', '1']).stderr).toContain(
    'Nothing in this request was recognised as a task.',
  );
  expect(run(['tasks', SAMPLE_ID, '--prompt', '3']).stderr).toContain('This session has 2 prompts.');

  const next = { id: '7c1d2e3f-5b7d-4e80-a1c3-9d4f6b8e2a71', cwd: project, startedAt: Date.UTC(2026, 2, 10) };
  await writeSample(home, 'codex', [prompt(run(['baton', SAMPLE_ID]).stdout), reply('Reading.')], next);
  run(['tasks', 'last', '--done', '1']);
  expect(section(run(['baton', 'last']).stdout, 'Plan')).toEqual([
    '- [x] #1 Implement: Add a cache',
    '- [ ] #2 Check automatically: Run the tests',
  ]);
  run(['forget', sessionId, '--yes']);
  expect(plans()).toEqual([]);
});
