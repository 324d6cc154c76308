/** A session that "Continue in" started opens with a prompt of ours, which says nothing of the work. */
import { rmSync } from 'node:fs';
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

function write(home, number, text, { harness = 'claude-code', ...more } = {}) {
  const steps = [
    { kind: 'prompt', text },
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
  return { ...indexed, home, titles };
}

test.each(HARNESSES.filter(({ launch }) => launch).map(({ id }) => id))(
  'in %s it is named after the session that it continues',
  async (harness) => {
    const { home, titles } = await world();
    await write(home, 1, GOAL);
    await write(home, 2, launch(idOf(1)), { harness, cwd: join(home, 'atlas') });
    expect(await titles()).toEqual([GOAL, `Continues: ${GOAL}`]);
  },
);

test.each(['123', '132', '213', '231', '312', '321'])('a relay that is indexed in the order %s', async (order) => {
  const { home, titles } = await world();
  for (const number of [...order].map(Number)) {
    await write(home, number, number === 1 ? GOAL : launch(idOf(number - 1)));
    await titles();
  }
  expect(await titles()).toEqual([GOAL, `Continues: ${GOAL}`, `Continues: ${GOAL}`]);
});

test('the title follows that of the first session, and keeps none of it once that is forgotten', async () => {
  const { home, titles, engine } = await world();
  await write(home, 1, GOAL);
  await write(home, 2, launch(idOf(1)));
  await write(home, 3, launch(idOf(2)));
  await titles();
  await write(home, 1, GOAL, { title: 'Retries' });
  expect(await titles()).toEqual(['Retries', 'Continues: Retries', 'Continues: Retries']);
  await write(home, 2, launch(idOf(1)), { title: 'Backoff' });
  expect(await titles()).toEqual(['Retries', 'Backoff', 'Continues: Backoff']);
  await engine.run('forget', idOf(2));
  expect(await titles()).toEqual(['Retries', `Continues session ${idOf(2)}`]);
});

test('search finds it by that title, until the first session is deleted', async () => {
  const home = scratch();
  const cli = commandLine(home, { env: { CARRYOVER_ARCHIVE: 'off' } });
  await write(home, 1, GOAL);
  await write(home, 2, launch(idOf(1)), { harness: 'codex' });
  const found = async () => (await cli.json('search', 'uploader')).map(({ title }) => title).sort();
  expect(await found()).toEqual([GOAL, `Continues: ${GOAL}`]);
  rmSync(join(home, '.claude/projects/-work-atlas', `${uuid(1)}.jsonl`));
  expect((await cli.json('list')).map(({ title }) => title)).toEqual([`Continues session ${idOf(1)}`]);
  expect(await found()).toEqual([]);
});

test("a harness's cut of the prompt is no name, but a name that only begins like it is", async () => {
  const { home, titles } = await world();
  await write(home, 1, GOAL);
  await write(home, 2, launch(idOf(1)), { harness: 'codex' });
  const named = (name) => {
    put(join(home, '.codex/session_index.jsonl'), [{ id: uuid(2), thread_name: name }]);
    return titles();
  };
  const lead = `Read .carryover/batons/${idOf(1)}/BATON.md`;
  for (const cut of [`${lead} and carry…`, `${lead} and ...`, `${lead} a`])
    expect(await named(cut)).toEqual([GOAL, `Continues: ${GOAL}`]);
  expect(await named(`${lead} aloud`)).toEqual([GOAL, `${lead} aloud`]);
});

test("the user's own words about a baton stay, and sessions that name each other have no title to give", async () => {
  const { home, titles } = await world();
  const own = 'Read .carryover/BATON.md and tell me what is wrong with it';
  await write(home, 1, own);
  await write(home, 2, launch(idOf(3)));
  await write(home, 3, launch(idOf(2)));
  expect(await titles()).toEqual([own, `Continues session ${idOf(3)}`, `Continues session ${idOf(2)}`]);
});
