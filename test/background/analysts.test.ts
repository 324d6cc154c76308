import { expect, test } from 'vitest';
import { Analysts } from '../../main/engine/analysts.ts';

function threeThreads() {
  const started = [];
  const threadOf = (thread) => ({
    run: () => new Promise((resolve, reject) => started.push({ thread, resolve, reject })),
  });
  const analysts = new Analysts([0, 1, 2].map(threadOf));
  return (name, input) => {
    const answer = analysts.run(name, input);
    const { thread, resolve, reject } = started.at(-1);
    const settle = (how) => () => {
      how();
      return answer.catch(() => {});
    };
    return { thread, end: settle(resolve), fail: settle(reject) };
  };
}

test('a long study holds up neither another session nor another view of its own', () => {
  const start = threeThreads();
  const tasks = [start('audit', { id: 'a' }), start('timelineNotes', 'b'), start('baton', { id: 'a' })];
  expect(tasks.map(({ thread }) => thread)).toEqual([0, 1, 2]);
});

test('a study stays with the thread that remembers it, unless another study has that one', async () => {
  const start = threeThreads();
  const other = start('baton', { id: 'b' });
  const notes = start('timelineNotes', 'a');
  const report = start('audit', { id: 'a' });
  expect([notes.thread, report.thread]).toEqual([1, 1]);
  await Promise.all([other.end(), notes.end(), report.fail()]);
  const again = start('audit', { id: 'a' });
  expect(again.thread).toBe(1);
  await again.end();
  expect([start('outputCosts', 'c'), start('outputCosts', 'd')].map(({ thread }) => thread)).toEqual([0, 1]);
  expect(start('audit', { id: 'a' }).thread).toBe(2);
});

test('one thread does all while nothing overlaps', async () => {
  const start = threeThreads();
  await start('audit', { id: 'a' }).end();
  expect(start('sessionFiles', 'b').thread).toBe(0);
});

test('a baton and a file never wait behind drop reports, however many are being made', () => {
  const start = threeThreads();
  const reports = ['a', 'b', 'c', 'd'].map((id) => start('audit', { id }).thread);
  const others = [start('sessionFiles', 'a'), start('outputCosts', 'a'), start('saveBaton', { id: 'a' })];
  expect([reports, others.map(({ thread }) => thread)]).toEqual([
    [0, 1, 0, 1],
    [2, 2, 2],
  ]);
});
