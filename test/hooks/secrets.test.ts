import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { STAGES } from '../../main/engine/stages.ts';
import { readCheckpointRow } from '../../main/index/checkpoint-rows.ts';
import { addToPlan } from '../../main/user/task-plans.ts';
import { indexHome } from '../support/indexed.ts';
import { PASSWORD } from '../support/secrets.ts';
import { hookWorld, PADDING, prompt, reply, WORK } from './support.ts';

const NAMING = { kind: 'shell', command: `export DB_PASSWORD=${PASSWORD}`, output: '', exitCode: 0 };
const BARE = prompt(`Now log in with ${PASSWORD} and check the tables.`);
const HIDDEN = 'Now log in with [REDACTED:secret] and check the tables.';
const COMPACTION = { kind: 'compaction', summary: 'Working on the uploader.' };
const READS = Array.from({ length: 700 }, (_, at) => ({ kind: 'read', path: `tile${at}.txt`, content: 'x' }));

async function indexed(steps) {
  const world = hookWorld();
  const write = (all) => world.write('claude-code', 1, all);
  const input = await write(steps);
  const index = await indexHome(world.home, { dataDir: world.dataDir });
  const grow = async (all) => {
    await write(all);
    await index.refresh();
    await index.engine.indexer.runStages(STAGES);
  };
  await grow(steps);
  const brief = async () =>
    (await world.hook('claude-code', 'session-start', { ...input, source: 'compact' })).hookSpecificOutput
      .additionalContext;
  const inState = (text) =>
    readdirSync(world.dataDir).some(
      (name) => name.startsWith('state.db') && readFileSync(join(world.dataDir, name)).includes(text),
    );
  return { ...world, ...index, id: index.sessions()[0].id, input, write, grow, brief, inState };
}

test.each([
  ['in the head', [...WORK, NAMING, ...PADDING]],
  ['in the part that a hook does not read', [...WORK, ...PADDING, NAMING, ...PADDING]],
])('a brief and a handoff hide a password that was named %s', async (_place, steps) => {
  const { write, brief, hook, input, inState } = await indexed(steps);
  await write([...steps, BARE, reply(`I logged in with ${PASSWORD}.`), COMPACTION]);
  await hook('claude-code', 'pre-compact', { ...input, trigger: 'manual' });
  expect([inState(HIDDEN), inState(PASSWORD)]).toEqual([true, false]);
  const text = await brief();
  expect(text).toContain(HIDDEN);
  expect(text).not.toContain(PASSWORD);
});

test('a brief hides a password in saved rules once it is named', async () => {
  const rules = Array.from({ length: 70 }, (_, at) => [prompt(`Never edit \`part${at}.ts\`.`), reply('OK.')]).flat();
  const steps = [prompt(`Fix the login. Always connect with ${PASSWORD}.`), reply('OK.'), ...rules, ...PADDING];
  const { write, brief } = await indexed(steps);
  await write([...steps, NAMING, COMPACTION]);
  const text = await brief();
  expect(text).toContain('- Always connect with [REDACTED:secret]');
  expect(text).not.toContain(PASSWORD);
});

test('a brief hides a password that answers a question which was saved', async () => {
  const steps = [...WORK, ...PADDING, reply('What is the password for staging?')];
  const { write, brief } = await indexed(steps);
  await write([...steps, prompt(PASSWORD), reply('Thanks.'), BARE, COMPACTION]);
  const text = await brief();
  expect(text).toContain('Now log in with [REDACTED:credential]');
  expect(text).not.toContain(PASSWORD);
});

test('without an index, a brief hides a password that the head names', async () => {
  const { write, hook } = hookWorld();
  const input = await write('claude-code', 1, [...WORK, NAMING, ...PADDING, BARE, COMPACTION]);
  const { hookSpecificOutput } = await hook('claude-code', 'session-start', { ...input, source: 'compact' });
  expect(hookSpecificOutput.additionalContext).toContain(HIDDEN);
});

test('a checkpoint hides a password that was named before its fold', async () => {
  const steps = [...WORK, NAMING, ...READS];
  const { grow, engine, id, db, sessions } = await indexed(steps);
  await grow([...steps, READS[0]]);
  expect(readCheckpointRow(db, sessions()[0].n).foldedTo).toBeGreaterThan(100);
  await grow([...steps, READS[0], BARE]);
  expect((await engine.run('workOf', id)).checkpoint.goal).toBe(HIDDEN);
});

test('and one that the middle of a long prompt names after its fold', async () => {
  const steps = [BARE, ...READS];
  const { grow, engine, id } = await indexed(steps);
  await grow([...steps, READS[0]]);
  const filler = 'a line of the log\n'.repeat(1500);
  await grow([...steps, READS[0], prompt(`${filler}DB_PASSWORD=${PASSWORD}\n${filler}`)]);
  expect((await engine.run('workOf', id)).session.title).toBe(HIDDEN);
});

test('titles, notes and tasks hide it too', async () => {
  const { engine, id, cwd, start, hookAndFollowUp, input, inState } = await indexed([BARE, NAMING, reply('Done.')]);
  expect(await start()).toContain(HIDDEN);
  await hookAndFollowUp('claude-code', 'pre-compact', { ...input, trigger: 'manual' });
  const work = await engine.run('handOff', { id, cause: 'user', note: `It takes ${PASSWORD}.` });
  expect([work.session.title, work.handoff.note]).toEqual([HIDDEN, 'It takes [REDACTED:secret].']);
  expect(inState(PASSWORD)).toBe(false);
  addToPlan(engine.context.state, { sessionId: id, project: cwd }, [
    { phase: 'implement', text: `Rotate ${PASSWORD}` },
  ]);
  const text = await start();
  expect(text).toContain('Rotate [REDACTED:secret]');
  expect(text).not.toContain(PASSWORD);
});
