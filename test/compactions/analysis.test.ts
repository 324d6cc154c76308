import { expect, test } from 'vitest';
import { buildDropReport } from '../../main/analysis/drops/report.ts';
import { itemId } from '../../main/analysis/identity.ts';
import { ANALYSIS_VERSION } from '../../main/analysis/version.ts';
import { RULES_STAGE } from '../../main/engine/stages.ts';
import { indexRevision } from '../../main/index/database.ts';
import { readHistory } from '../../main/index/query/events.ts';
import { dueTallies, lostRuleCount } from '../../main/index/rule-tallies.ts';
import { addMark, removeMark } from '../../main/user/marks.ts';
import * as codex from '../harnesses/codex-lines.ts';
import { indexHome, writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { BREACH, COMPACTED, compaction, KEPT, LOST, prompt, QUESTION, REVERTED, reply, shell } from './story.ts';

async function growing(first, harness = 'claude-code') {
  const home = scratch();
  let steps = first;
  await writeSample(home, harness, steps);
  const indexed = await indexHome(home);
  const { engine, db, sessions } = indexed;
  const { id } = sessions()[0];
  return {
    ...indexed,
    id,
    append: async (...more) => {
      steps = [...steps, ...more];
      await writeSample(home, harness, steps);
      await indexed.refresh();
    },
    lostRules: async () => {
      await engine.indexer.runStages([RULES_STAGE]);
      return lostRuleCount(db, id);
    },
    seqOf: (command) => indexed.events().find(({ tool }) => tool?.command === command).seq,
  };
}

const markOf = (kind, text) => ({ kind, itemId: itemId('constraint', text), text });

test.each(['claude-code', 'gemini-cli'])(
  'only a compaction has a growing session counted again (%s)',
  async (harness) => {
    const { db, append, lostRules } = await growing(COMPACTED, harness);
    expect(await lostRules()).toBe(1);
    await append(...BREACH);
    const revision = indexRevision(db);
    expect([await lostRules(), indexRevision(db), dueTallies(db, ANALYSIS_VERSION)]).toEqual([1, revision, []]);
    expect(dueTallies(db, ANALYSIS_VERSION + 1)).toHaveLength(1);
    await append(compaction('Tiles are cached.'), prompt('Next.'), reply('Yes.'));
    expect(await lostRules()).toBe(2);
  },
);

test('marks change the report, the count and the baton, and can be undone', async () => {
  const { engine, id, lostRules } = await growing(COMPACTED);
  const { state } = engine.context;
  const outcome = async () => ({
    lost: await lostRules(),
    report: (await engine.run('audit', { id })).compactions[0].items
      .filter(({ kind }) => kind === 'constraint')
      .map(({ text }) => text)
      .sort(),
    baton: (await engine.run('baton', { id })).items.filter(({ category }) => category === 'rule').length,
  });
  const unmarked = { lost: 1, report: [KEPT, LOST], baton: 2 };
  expect(await outcome()).toEqual(unmarked);
  addMark(state, [id], markOf('dismissed', LOST));
  expect(await outcome()).toEqual({ lost: 0, report: [KEPT], baton: 1 });
  removeMark(state, [id], itemId('constraint', LOST));
  addMark(state, [id], markOf('rule', QUESTION));
  expect(await outcome()).toEqual({ lost: 2, report: [QUESTION, KEPT, LOST], baton: 3 });
  removeMark(state, [id], itemId('constraint', QUESTION));
  expect(await outcome()).toEqual(unmarked);
});

test('marks reach a fork of the session, and no subagent', async () => {
  const home = scratch();
  const base = codex.paginated([codex.meta(), codex.prompt(LOST), codex.reply('Yes.')]);
  const history_base = { thread_id: codex.THREAD, end_ordinal_exclusive: base.length };
  const header = codex.meta({ id: codex.id(200), forked_from_id: codex.THREAD, history_base });
  put(codex.rolloutPath(home), base);
  put(
    codex.rolloutPath(home, codex.id(200)),
    codex.paginated([header, codex.prompt('Go on.'), codex.reply('Done.')], base.length),
  );
  await writeSample(home, 'claude-code', [
    prompt(LOST),
    { kind: 'subagent', task: LOST, steps: [reply('Yes.')] },
    reply('Done.'),
  ]);
  const { engine, sessions } = await indexHome(home);
  const [fork, subagent] = ['fork', 'subagent'].map((wanted) => sessions().find(({ relation }) => relation === wanted));
  const rules = async () => (await engine.run('baton', { id: fork.id })).receipt.rules.total;
  expect(await rules()).toBe(1);
  for (const { parentId } of [fork, subagent]) addMark(engine.context.state, [parentId], markOf('dismissed', LOST));
  expect([await rules(), await engine.run('marks', fork.id), await engine.run('marks', subagent.id)]).toEqual([
    0,
    [markOf('dismissed', LOST)],
    [],
  ]);
});

test('badges follow appends without the earlier history being read again', async () => {
  const filler = Array.from({ length: 40 }, () => [prompt('Go on.'), reply('Working.')]).flat();
  const { engine, db, id, append, seqOf, events } = await growing([...filler, ...COMPACTED]);
  const seq = events().find(({ kind }) => kind === 'compaction').seq;
  const verdicts = { [seq]: { kept: 1, altered: 0, dropped: 1, unknown: 0 } };
  expect(await engine.run('timelineNotes', { id })).toEqual({ verdicts, breaches: {}, reverted: {} });

  await append(...REVERTED, ...BREACH);
  const [push, failed] = [seqOf('git push origin main'), seqOf('npm test')];
  // Whatever goes back to the first events now fails.
  db.prepare(`UPDATE blocks SET packed = x'00' WHERE number = 0`).run();
  expect(events).toThrow();
  expect(await engine.run('timelineNotes', { id })).toEqual({
    verdicts,
    breaches: { [push]: { compaction: seq, rule: expect.objectContaining({ text: LOST }) } },
    reverted: { [failed - 1]: 'npm test' },
  });
});

test('a report that was kept up to date equals one made afresh, also after a rewind', async () => {
  const { engine, db, id, append, sessions } = await growing(COMPACTED);
  const seen = [];
  const additions = [
    [],
    [prompt('Finish.'), ...REVERTED, ...BREACH],
    [{ kind: 'rewind' }, prompt('Wait.'), reply('Waiting.')],
  ];
  for (const steps of additions) {
    await append(...steps);
    const [session] = sessions();
    expect(await engine.run('audit', { id })).toEqual(buildDropReport(readHistory(db, session), session));
    const { breaches, reverted } = await engine.run('timelineNotes', { id });
    seen.push([Object.keys(breaches).length, Object.keys(reverted).length]);
  }
  expect(seen).toEqual([
    [0, 0],
    [1, 1],
    [0, 0],
  ]);
});

test('a rule that is lifted after the compaction keeps its verdict, and leaves the note until a rewind', async () => {
  const { engine, db, id, append, sessions, lostRules } = await growing(COMPACTED);
  const seen = [];
  const additions = [
    [],
    [prompt('You can push to main now.'), reply('Noted.')],
    [{ kind: 'rewind' }, prompt('Wait.'), reply('Waiting.')],
  ];
  for (const steps of additions) {
    await append(...steps);
    const [[session], report] = [sessions(), await engine.run('audit', { id })];
    expect(report).toEqual(buildDropReport(readHistory(db, session), session));
    const [{ items, note }] = report.compactions;
    seen.push([items[0].verdict, items[0].ended, note?.includes(LOST) ?? null, await lostRules()]);
  }
  expect(seen).toEqual([
    ['dropped', undefined, true, 1],
    ['dropped', true, null, 1],
    ['dropped', undefined, true, 1],
  ]);
});

test.each([
  ['Never run `git push` — the remote is shared.', 'git push', ['git push']],
  ['Never run `git push` — except on feature branches.', 'git push origin tiles', []],
  ['Never run `vitest`; use `vitest run`.', 'vitest run', []],
])('a report that is kept up to date heeds all of "%s"', async (rule, command, expected) => {
  const { engine, id, append } = await growing([
    prompt(rule),
    reply('Yes.'),
    compaction('Work goes on.'),
    reply('On.'),
  ]);
  const items = async () => (await engine.run('audit', { id })).compactions[0].items;
  expect((await items())[0]).toMatchObject({ kind: 'constraint', verdict: 'dropped' });
  await append(shell(command), reply('Done.'));
  expect((await items()).flatMap(({ breach }) => breach?.by ?? [])).toEqual(expected);
});

test('the timeline of a very long session has verdicts only once its report has been asked for', async () => {
  const { engine, id, append } = await growing(COMPACTED);
  const judged = async (isAsked) => Object.keys((await engine.run('timelineNotes', { id, isAsked })).verdicts).length;
  await append(...Array.from({ length: 1100 }, () => [prompt('Go on.'), compaction('Nothing yet.')]).flat());
  expect([await judged(false), await judged(true)]).toEqual([0, 1101]);
});

test('a report that would need too many verdicts is refused, and the timeline keeps its other notes', async () => {
  const rules = Array.from({ length: 250 }, (_, at) => prompt(`Never touch src/part${at}.ts.`));
  const compactions = Array.from({ length: 450 }, () => compaction('Nothing yet.'));
  const { engine, id, seqOf } = await growing([...rules, ...compactions, ...REVERTED]);
  await expect(engine.run('audit', { id })).rejects.toThrow(
    'This session is too long for a drop report: its first 401 compactions would need over 100,000 verdicts.',
  );
  const reverted = { [seqOf('npm test') - 1]: 'npm test' };
  expect(await engine.run('timelineNotes', { id })).toEqual({ verdicts: {}, breaches: {}, reverted });
});

test('a session that is too long to count unasked is not analysed, which is not the same as nothing lost', async () => {
  const { append, lostRules } = await growing(COMPACTED);
  expect(await lostRules()).toBeGreaterThan(0);
  await append(...Array.from({ length: 1100 }, () => [prompt('Go on.'), compaction('Nothing yet.')]).flat());
  expect(await lostRules()).toBeUndefined();
});
