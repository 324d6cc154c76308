import { expect, test } from 'vitest';
import { deleteIndex } from '../../main/index/database.ts';
import { usageReport } from '../../main/index/usage/report.ts';
import { indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { putTranscript, turns } from '../support/transcript.ts';

const IDS = {
  parent: '11111111-2222-4333-8444-555555555555',
  fork: '66666666-2222-4333-8444-555555555555',
  twig: '77777777-2222-4333-8444-555555555555',
};
const OWN_TURNS = {
  parent: turns(IDS.parent, 3),
  fork: turns(IDS.fork, 2, { from: 2 }),
  twig: turns(IDS.twig, 1, { from: 4 }),
};
const HISTORIES = {
  parent: OWN_TURNS.parent,
  fork: [...OWN_TURNS.parent.slice(0, 4), ...OWN_TURNS.fork],
  twig: [...OWN_TURNS.parent.slice(0, 4), ...OWN_TURNS.fork.slice(0, 2), ...OWN_TURNS.twig],
};

function counted({ db, sessions }) {
  const prompts = sessions().reduce((sum, session) => sum + session.prompts, 0);
  return { prompts, requests: usageReport(db, { by: 'harness' }).total.requests };
}

/** Each step leaves a session so many turns. */
const CUTS = [
  'fork 0',
  'fork 1',
  'parent 0',
  'fork 1, fork 0',
  'twig 1',
  'twig 0, fork 0, parent 0',
  'parent 1, fork 1',
];

test.each(['names', 'does not name'].flatMap((naming) => CUTS.map((cuts) => [naming, cuts])))(
  'the history of a fork that %s its parent counts once after the cuts: %s',
  async (naming, cuts) => {
    const home = scratch();
    const write = (id, count = 9) => {
      const lines = HISTORIES[id].map((line) => (naming === 'names' ? line : { ...line, sessionId: IDS[id] }));
      putTranscript(home, IDS[id], count > 0 ? lines.slice(0, 2 * count) : '');
    };
    for (const id of Object.keys(HISTORIES)) write(id);
    const first = await indexHome(home);
    await first.archive();
    const whole = { prompts: 6, requests: 6 };
    expect(counted(first)).toEqual(whole);
    for (const [id, count] of cuts.split(', ').map((cut) => cut.split(' '))) {
      write(id, Number(count));
      await first.archive();
      expect(counted(first)).toEqual(whole);
    }
    await first.engine.close();
    deleteIndex(first.dataDir);
    expect(counted(await indexHome(home, { dataDir: first.dataDir }))).toEqual(whole);
  },
);

test.each([0, 1])(
  'what a fork held before it was cut to %i turns is its own once the parent is forgotten',
  async (left) => {
    const home = scratch();
    putTranscript(home, IDS.parent, HISTORIES.parent);
    putTranscript(home, IDS.fork, HISTORIES.fork);
    const indexed = await indexHome(home);
    await indexed.archive();
    putTranscript(home, IDS.fork, left > 0 ? HISTORIES.fork.slice(0, 2 * left) : '');
    await indexed.archive();
    await indexed.engine.run('forget', indexed.sessions().find(({ nativeId }) => nativeId === IDS.parent).id);
    expect(counted(indexed)).toEqual({ prompts: 4, requests: 4 });
  },
);
