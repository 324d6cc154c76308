import { expect, test } from 'vitest';
import { STAGES } from '../../main/engine/stages.ts';
import { readCheckpointRow, savedDigest } from '../../main/index/checkpoint-rows.ts';
import { indexHome } from '../support/indexed.ts';
import { fillContext, GOAL, hookWorld, prompt, RULE, reply, WORK } from './support.ts';

async function indexed(steps = WORK) {
  const world = hookWorld();
  const input = await world.write('claude-code', 1, steps);
  fillContext(input.transcript_path, 64_000);
  const index = await indexHome(world.home, { dataDir: world.dataDir });
  const grow = async (all) => {
    await world.write('claude-code', 1, all);
    await index.refresh();
    await index.engine.indexer.runStages(STAGES);
  };
  const { id } = index.sessions()[0];
  return { ...world, ...index, input, grow, id, work: () => index.engine.run('workOf', id) };
}

const todos = (status) => ({ kind: 'todos', todos: [{ text: 'Document the retry limit', status }] });

test('a request too slight to stand alone comes with the first', async () => {
  const { work } = await indexed([...WORK, prompt('And the expiry?')]);
  expect((await work()).checkpoint.goal).toBe(`${GOAL} ${RULE}. Now: And the expiry?`);
});

test('a checkpoint says where the work stands', async () => {
  const { work } = await indexed([...WORK.slice(0, -1), todos('pending'), WORK.at(-1)]);
  const { status, checkpoint, context, handoff } = await work();
  expect([status, context, handoff]).toEqual(['open', { tokens: 64_000, window: null, handoffAt: 100_000 }, null]);
  expect(checkpoint).toEqual({
    goal: `${GOAL} ${RULE}.`,
    nextSteps: ['make the attempt counter survive a reconnect'],
    calls: [
      { name: 'Edit', subject: 'src/upload.ts', outcome: 'ok' },
      { name: 'Bash', subject: 'npm test', outcome: 'failed' },
      { name: 'TodoWrite', subject: '', outcome: 'ok' },
    ],
    decisions: ['We decided to use exponential backoff'],
    todos: ['Document the retry limit'],
    files: ['src/upload.ts'],
    promptedAt: expect.any(Number),
    activeAt: expect.any(Number),
  });
});

test('a long session is followed from its fold, which keeps early work and lets later words end it', async () => {
  const reads = Array.from({ length: 700 }, (_, at) => ({ kind: 'read', path: `tile${at}.txt`, content: 'x' }));
  const steps = [...WORK, todos('pending'), ...reads];
  const { grow, db, id, sessions } = await indexed(steps);
  await grow(steps);
  await grow([...steps, reads[0]]);
  const { n, events } = sessions()[0];
  expect(readCheckpointRow(db, n).foldedTo).toBe(events - 200);

  // Were the folded events read again, this would show.
  db.prepare('REPLACE INTO blocks SELECT session, 0, packed FROM blocks WHERE session = ? AND number = 1').run(n);
  await grow([...steps, reads[0], todos('completed'), reply('That is documented.')]);
  const { checkpoint, entries } = savedDigest(db, id);
  expect(checkpoint).toMatchObject({
    goal: `${GOAL} ${RULE}.`,
    decisions: ['We decided to use exponential backoff'],
    files: ['src/upload.ts'],
  });
  expect(entries).toContainEqual({ category: 'rule', text: `- ${RULE}` });
  expect(JSON.stringify(entries)).not.toContain('Document the retry limit');
});

test('a status that the user set holds until the next prompt', async () => {
  const { engine, id, work, write, refresh } = await indexed();
  await engine.run('setWorkStatus', { id, status: 'done' });
  expect(await engine.run('workList', { status: 'open', limit: 9 })).toEqual({
    work: [],
    counts: { open: 0, picked_up: 0, done: 1 },
  });
  await write('claude-code', 1, [...WORK, prompt('One more thing: log each retry.')], { startedAt: Date.now() });
  await refresh();
  expect((await work()).status).toBe('open');
});

test("the user's handoff carries a note, is picked up once, and is withdrawn by marking it done", async () => {
  const { engine, id, work, start } = await indexed();
  await engine.run('handOff', { id, cause: 'user' });
  await engine.run('setWorkStatus', { id, status: 'done' });
  expect(await start()).toBeUndefined();

  const saved = await engine.run('handOff', { id, cause: 'user', note: 'The counter lives in session.ts.' });
  expect(saved).toMatchObject({ status: 'open', handoff: { state: 'waiting', cause: 'user' } });
  expect(await start()).toContain('> The counter lives in session.ts.');
  // An agent that saves the same work late must not hand it out a second time.
  await engine.run('handOff', { id, cause: 'agent', note: 'Late.' });
  expect(await work()).toMatchObject({ status: 'picked_up', handoff: { state: 'taken' } });
  expect(await start()).toBeUndefined();
});

test('a checkpoint shows no guess as decided, and a fenced block of its goal as one span', async () => {
  const guess = reply(
    'One test still fails. It expects 5,000 rows, and the table is empty since I rebuilt the database.',
  );
  const { work, engine, id } = await indexed([prompt('Mend this:\n```\nmoved value: `tile`\n```\nin `a.rs`.'), guess]);
  expect((await engine.run('baton', { id })).markdown).toMatch(/## Decisions\n\n.*possibly/);
  expect((await work()).checkpoint).toMatchObject({
    goal: "Mend this: `moved value: 'tile'` in `a.rs`.",
    decisions: [],
  });
});
