import { expect, test } from 'vitest';
import { sessionPage } from '../../main/index/query/session-tree.ts';
import { SESSION_ORDERS } from '../../shared/session-filter.ts';
import { indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { putTranscript, turns } from '../support/transcript.ts';

test.each(SESSION_ORDERS)("the list's outline has the ids and times of its rows, by %s", async (order) => {
  const home = scratch();
  for (let at = 0; at < 5; at++) putTranscript(home, `s${at}`, turns(`s${at}`, 2 + (at % 3), { from: at * 5 }));
  // A fork that went on makes its parent the latest to be active.
  putTranscript(home, 'fork', [...turns('fork', 2, { names: 's0' }), ...turns('fork', 1, { from: 50 })]);
  const { db } = await indexHome(home);
  const all = sessionPage(db, { order, offset: 0, limit: 100 });
  expect(all).toEqual({ total: 5, rows: expect.arrayContaining([expect.objectContaining({ forks: 1 })]) });
  const entries = all.rows.map(({ id, startedAt, activeAt }) => ({
    id,
    time: order === 'started' ? Date.parse(startedAt) : activeAt,
  }));
  const rows = all.rows.slice(2, 4);
  expect([undefined, 1, 9].map((outline) => sessionPage(db, { order, offset: 2, limit: 2, outline }))).toEqual([
    { total: 5, rows },
    { total: 5, rows, outline: entries.slice(0, 1) },
    { total: 5, rows, outline: entries },
  ]);
});
