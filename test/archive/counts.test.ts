/** Whatever a rewrite takes from a file, each event and each token still counts once. */
import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { deleteIndex } from '../../main/index/database.ts';
import * as codex from '../harnesses/codex-lines.ts';
import { MODEL, PROJECT, putIn, sessionId, subagent, Transcript, usage } from '../support/claude-store.ts';
import { countedIn, indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';

/** The counts are the same after each change, and in an index that is made afresh at the end. */
async function expectThroughout(home, expected, ...changes) {
  const indexed = await indexHome(home);
  for (const change of [() => {}, ...changes]) {
    change();
    await indexed.archive();
    expect(countedIn(indexed)).toMatchObject(expected);
  }
  await indexed.engine.close();
  deleteIndex(indexed.dataDir);
  expect(countedIn(await indexHome(home, { dataDir: indexed.dataDir }))).toMatchObject(expected);
}

describe("Claude Code's running count, which takes in its subagents and a title", () => {
  const served = { model: `${MODEL}-20250929` };
  const transcripts = {
    main: new Transcript()
      .user('Go')
      .call('a', 'Agent', { description: 'Outer', prompt: 'Look' })
      .result('a', 'Seen\nagentId: z1 (to resume)')
      .reply('Done')
      .user('Thanks')
      .reply('Welcome')
      .counted({ [MODEL]: [30 + 110 + 1000, 15 + 55 + 500], 'claude-haiku-4-5': [7, 9000] }),
    outer: subagent('z1')
      .user('Look')
      .call('b', 'Agent', { description: 'Inner', prompt: 'Deeper' })
      .result('b', 'Found\nagentId: a2 (to resume)')
      .reply('Seen', { ...served, usage: usage(100, 50) }),
    inner: subagent('a2')
      .user('Deeper')
      .reply('Found', { ...served, usage: usage(1000, 500) }),
  };
  const paths = {
    main: `${PROJECT}/${sessionId(1)}.jsonl`,
    outer: `${PROJECT}/${sessionId(1)}/subagents/agent-z1.jsonl`,
    inner: `${PROJECT}/${sessionId(1)}/subagents/agent-a2.jsonl`,
  };
  const LEFT = {
    cut: (lines) => lines.slice(0, -1),
    halved: (lines) => lines.slice(0, lines.length >> 1),
    emptied: () => [],
    thinned: (lines) => lines.filter(({ message }) => message?.content[0]?.text !== 'Done'),
    whole: (lines) => lines,
  };

  test.each([
    'main cut',
    'main halved',
    'main emptied',
    'main thinned',
    'outer cut',
    'outer deleted',
    'inner cut',
    'inner deleted, outer deleted',
    'inner cut, main halved, outer emptied',
    'outer cut, outer whole',
  ])('%s', async (changes) => {
    const home = scratch();
    const write = (name, how) => {
      const path = putIn(home, paths[name], (LEFT[how] ?? LEFT.whole)(transcripts[name].lines));
      if (how === 'deleted') rmSync(path);
    };
    for (const name of Object.keys(paths)) write(name, 'whole');
    const steps = changes.split(', ').map((change) => () => write(...change.split(' ')));
    await expectThroughout(home, { tokens: 1147 + 9570, requests: 7, events: 10 }, ...steps);
  });
});

describe('a Codex thread', () => {
  const exchange = (text, tokens) => [
    codex.user(text),
    codex.assistant(`On ${text}`),
    codex.usageRecord(text, codex.tokens(tokens)),
  ];

  test('that loses only its last count', async () => {
    const home = scratch();
    const lines = codex.paginated([codex.meta(), exchange('tides', 100), exchange('winds', 20)]);
    const path = put(codex.rolloutPath(home), lines);
    await expectThroughout(home, { tokens: 120, requests: 2, events: 4 }, () => put(path, lines.slice(0, -1)));
  });

  test('that is cut between a summary and its compaction', async () => {
    const home = scratch();
    const summary = codex.assistant('So far, tides.', { metadata: { compaction_output: true } });
    const compacted = codex.line('compacted', { message: 'So far, tides.' });
    const lines = codex.paginated([codex.meta(), exchange('tides', 100), summary, compacted]);
    const path = put(codex.rolloutPath(home), lines);
    await expectThroughout(home, { events: 3 }, () => put(path, lines.slice(0, -1)));
  });

  test.each([
    ['emptied', (path) => put(path, '')],
    ['deleted', rmSync],
  ])('whose page from before a rewind is %s', async (_, lose) => {
    const home = scratch();
    const first = codex.paginated([codex.meta(), exchange('tides', 100), exchange('winds', 20)]);
    const header = codex.meta({ history_base: { end_ordinal_exclusive: 4 } });
    const path = put(codex.rolloutPath(home), first);
    put(codex.rolloutPath(home, `${codex.THREAD}_${codex.id(200)}`), codex.paginated([header, exchange('rain', 3)], 4));
    await expectThroughout(home, { tokens: 123, requests: 3, events: 6 }, () => lose(path));
  });
});
