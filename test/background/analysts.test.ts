import { expect, test } from 'vitest';
import { Analysts } from '../../main/engine/analysts.ts';

function threeThreads() {
  const started = [];
  const threadOf = (thread) => ({
    run: (_name, _input, { stop }) => new Promise((resolve, reject) => started.push({ thread, resolve, reject, stop })),
  });
  const analysts = new Analysts([0, 1, 2].map(threadOf));
  return (name, input) => {
    const view = new AbortController();
    const answer = analysts.run(name, input, { signal: view.signal });
    const { thread, resolve, reject, stop } = started.at(-1);
    const settle = (how) => () => {
      how();
      return answer.catch(() => {});
    };
    return {
      thread,
      end: settle(resolve),
      fail: settle(reject),
      leave: () => view.abort(),
      isStopped: () => stop[0] === 1,
    };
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

test("a report that nothing waits for gives its thread to another session's", () => {
  const start = threeThreads();
  const left = start('timelineNotes', { id: 'a' });
  left.leave();
  start('baton', { id: 'b' });
  expect(left.isStopped()).toBe(false);
  const next = start('timelineNotes', { id: 'b' });
  expect([left.isStopped(), next.isStopped(), next.thread]).toEqual([true, false, left.thread]);
});

test("a report goes on for its session's next view, and ends when that is left too", () => {
  const start = threeThreads();
  const notes = start('timelineNotes', { id: 'a' });
  notes.leave();
  const tasks = [notes, start('audit', { id: 'a' }), start('audit', { id: 'b' })];
  expect(tasks.map(({ isStopped }) => isStopped())).toEqual([false, false, false]);
  tasks[1].leave();
  expect(tasks.map(({ isStopped }) => isStopped())).toEqual([true, true, false]);
});
