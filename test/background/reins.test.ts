import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { setPacer } from '../../main/analysis/pace.ts';
import { newFlag, obey, RightOfWay, setFlag } from '../../main/engine/reins.ts';
import { indexHome, writeSample } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

async function compacted() {
  const home = scratch();
  await writeSample(home, 'claude-code', [
    { kind: 'prompt', text: 'Never push to main. Always run the tests first. The parser is slow.' },
    { kind: 'shell', command: 'make', output: 'ok', exitCode: 0 },
    { kind: 'compaction', summary: 'The user wants the tests run first.', tokensBefore: 900, tokensAfter: 100 },
    { kind: 'shell', command: 'git push origin main', output: '', exitCode: 0 },
  ]);
  const { engine, sessions } = await indexHome(home);
  return () => engine.run('timelineNotes', { id: sessions()[0].id });
}

/** Raises the stop at that step, and returns a way to learn how many steps there were. */
function stopAt(last) {
  const stop = newFlag();
  let steps = 0;
  setPacer(() => {
    setFlag(stop, ++steps >= last);
    obey({ stop });
  });
  onTestFinished(() => setPacer(undefined));
  return () => steps;
}

test('an analysis ends at any of its steps, and the next one is whole', async () => {
  const stepsTaken = stopAt(Number.POSITIVE_INFINITY);
  const whole = await (await compacted())();
  expect(Object.keys(whole.breaches)).toHaveLength(1);
  expect(stepsTaken()).toBeGreaterThan(5);
  for (let last = 1; last <= stepsTaken(); last++) {
    const notes = await compacted();
    const steps = stopAt(last);
    await expect(notes()).rejects.toThrow('nothing waits for it');
    expect(steps()).toBe(last);
    setPacer(undefined);
    expect(await notes()).toEqual(whole);
  }
});

test('a held thread goes on only once the hold is lifted', async () => {
  const hold = newFlag();
  setFlag(hold, true);
  const lift = `const { workerData } = require('node:worker_threads');
    Atomics.store(workerData, 0, 0);
    Atomics.notify(workerData, 0);`;
  const lifter = new Worker(lift, { eval: true, workerData: hold });
  obey({ hold });
  expect(hold[0]).toBe(0);
  await once(lifter, 'exit');
});

test('the right of way lapses by itself', async () => {
  const right = new RightOfWay();
  right.claim();
  expect(right.flag[0]).toBe(1);
  await expect.poll(() => right.flag[0], { timeout: 10_000 }).toBe(0);
});
