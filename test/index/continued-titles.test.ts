/** A session that "Continue in" started opens with a prompt of ours, which says nothing of the work. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HARNESSES } from '../../main/harnesses/registry.ts';
import { sessionIdOf } from '../../main/index/session-id.ts';
import { commandLine } from '../support/cli.ts';
import { indexHome, writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';

const GOAL = 'Add a retry to the uploader';
const uuid = (number) => `${String(number).repeat(8)}-5b7d-4e80-a1c3-9d4f6b8e2a70`;
const idOf = (number) => sessionIdOf('claude-code', uuid(number));
/** Spelled out, since sessions hold it for ever. */
const launch = (id) =>
  `Read .carryover/batons/${id}/BATON.md and carry on from it. It is Carryover baton v1 from session ${id}.`;

const readOf = (id, title) => ({
  kind: 'read',
  path: `.carryover/batons/${id}/BATON.md`,
  content: `# Baton: ${title}\n\nCarryover baton v1 from session ${id}. You are taking over.\n`,
});

/** Codex has no tool that reads a file. */
const byShell = ({ path, content }) => ({ kind: 'shell', command: `cat ${path}`, output: content, exitCode: 0 });

function write(home, number, text, { harness = 'claude-code', calls = [], ...more } = {}) {
  const steps = [
    { kind: 'prompt', text },
    ...(harness === 'codex' ? calls.map(byShell) : calls),
    { kind: 'reply', text: 'Done.' },
  ];
  return writeSample(home, harness, steps, { id: uuid(number), startedAt: Date.UTC(2026, 2, number), ...more });
}

async function world() {
  const home = scratch();
  const indexed = await indexHome(home);
  const titles = async () => {
    await indexed.refresh();
    return indexed.sessions().map(({ title }) => title);
  };
  return { home, titles };
}

test.each(HARNESSES.filter(({ launch }) => launch).map(({ id }) => id))(
  'in %s it is named after the baton that it read',
  async (harness) => {
    const { home, titles } = await world();
    await write(home, 2, launch(idOf(1)), { harness, cwd: join(home, 'atlas'), calls: [readOf(idOf(1), GOAL)] });
    expect(await titles()).toEqual([`Continues: ${GOAL}`]);
  },
);

test('until it has read that very baton, it names the giver by its id', async () => {
  const { home, titles } = await world();
  const another = readOf(idOf(7), 'Other work');
  await write(home, 2, launch(idOf(1)), { calls: [another] });
  expect(await titles()).toEqual([`Continues session ${idOf(1)}`]);
  await write(home, 2, launch(idOf(1)), { calls: [another, readOf(idOf(1), GOAL)] });
  expect(await titles()).toEqual([`Continues: ${GOAL}`]);
});

test('a baton in JSON gives its title alone, and one without a name gives none', async () => {
  const { home, titles } = await world();
  const read = readOf(idOf(1), GOAL);
  await write(home, 2, launch(idOf(1)), { calls: [{ ...read, content: JSON.stringify(read) }] });
  await write(home, 4, launch(idOf(3)), { calls: [readOf(idOf(3), `Continues session ${idOf(2)}`)] });
  expect(await titles()).toEqual([`Continues: ${GOAL}`, `Continues session ${idOf(3)}`]);
});

test("a relay keeps the first title, without a secret in it that only the giver's work shows", async () => {
  const home = scratch();
  const cli = commandLine(home);
  const calls = [{ kind: 'shell', command: 'export DB_PASSWORD=Zq7hunter42xK', output: '', exitCode: 0 }];
  await write(home, 1, 'Log in with Zq7hunter42xK and check the tables', { calls });
  for (const number of [2, 3]) {
    const { markdown } = await cli.json('baton', idOf(number - 1));
    await write(home, number, launch(idOf(number - 1)), {
      calls: [{ ...readOf(idOf(number - 1)), content: markdown }],
    });
  }
  const title = 'Continues: Log in with [REDACTED:secret] and check the tables';
  expect((await cli.json('list')).slice(0, 2).map((session) => session.title)).toEqual([title, title]);
  expect((await cli.run('baton', idOf(3))).stdout).not.toContain('hunter');
});

test("a harness's cut of the prompt is no name, but a name that only begins like it is", async () => {
  const { home, titles } = await world();
  await write(home, 1, GOAL);
  await write(home, 2, launch(idOf(1)), { harness: 'codex', calls: [readOf(idOf(1), GOAL)] });
  const named = (name) => {
    put(join(home, '.codex/session_index.jsonl'), [{ id: uuid(2), thread_name: name }]);
    return titles();
  };
  const lead = `Read .carryover/batons/${idOf(1)}/BATON.md`;
  for (const cut of [`${lead} and carry…`, `${lead} and ...`, `${lead} a`])
    expect(await named(cut)).toEqual([GOAL, `Continues: ${GOAL}`]);
  expect(await named(`${lead} aloud`)).toEqual([GOAL, `${lead} aloud`]);
});

test("the user's own words about a baton stay", async () => {
  const { home, titles } = await world();
  const own = 'Read .carryover/BATON.md and tell me what is wrong with it';
  await write(home, 1, own, { calls: [readOf(idOf(2), GOAL)] });
  expect(await titles()).toEqual([own]);
});
