/** Whatever a rewrite takes from a file, each event and each token still counts once. */
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { deleteIndex } from '../../main/index/database.ts';
import { getSession } from '../../main/index/query/sessions.ts';
import { checkTotal } from '../../main/index/usage/total-check.ts';
import * as codex from '../harnesses/codex-lines.ts';
import { MODEL, PROJECT, putIn, sessionId, subagent, Transcript, usage } from '../support/claude-store.ts';
import { countedIn, indexHome, writeSample } from '../support/indexed.ts';
import { fileIn, put, scratch } from '../support/scratch.ts';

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

describe("Claude Code's running count, which has no time of its own,", () => {
  const MAIN = `${PROJECT}/${sessionId(1)}.jsonl`;
  const delegating = () =>
    new Transcript()
      .user('Go')
      .call('a', 'Agent', { description: 'Away', prompt: 'Look' })
      .result('a', 'Seen\nagentId: z1 (to resume)')
      .reply('Done');
  const looking = () => subagent('z1').user('Look');

  async function withSubagentDeleted(counts, child, tokens) {
    const home = scratch();
    putIn(home, MAIN, delegating().counted(counts).lines);
    const path = putIn(home, `${PROJECT}/${sessionId(1)}/subagents/agent-z1.jsonl`, child.lines);
    await expectThroughout(home, { tokens }, () => rmSync(path));
  }

  test('takes in a lost subagent that ended after the last line', async () => {
    const child = looking();
    child.now += 60_000;
    await withSubagentDeleted({ [MODEL]: [1020, 510] }, child.reply('Seen', { usage: usage(1000, 500) }), 1530);
  });

  test('takes in lost requests under both names of their model', async () => {
    const child = looking()
      .reply('Seen', { usage: usage(1000, 50) })
      .reply('More', { usage: usage(5000, 3000) });
    await withSubagentDeleted({ [`${MODEL}[1m]`]: [5020, 3010], [MODEL]: [1000, 50] }, child, 9080);
  });

  test('takes in a lost request whose model it calls by another name', async () => {
    const child = looking().reply('Seen', { model: 'claude-opus-4-5', usage: usage(1000, 50) });
    await withSubagentDeleted({ [MODEL]: [20, 10], best: [1000, 50], 'claude-haiku-4-5': [7, 9000] }, child, 10_087);
  });

  const twoExchanges = (first) => first.user('More').reply('Last', { usage: usage(1000, 500) });

  test('takes in a last exchange that was removed from before it', async () => {
    const home = scratch();
    const { lines } = twoExchanges(new Transcript().user('Go').reply('Done')).counted({ [MODEL]: [1010, 505] });
    putIn(home, MAIN, lines);
    await expectThroughout(home, { tokens: 1515 }, () => putIn(home, MAIN, lines.toSpliced(2, 2)));
  });

  test('is said to differ because of the rewrite', async () => {
    const home = scratch();
    const { lines } = twoExchanges(new Transcript().user('Go').reply('Done')).counted({ [MODEL]: [1010, 505] });
    putIn(home, MAIN, lines);
    const { archive, db, sessions } = await indexHome(home);
    await archive();
    putIn(home, MAIN, lines.toSpliced(2, 2));
    await archive();
    const reasons = [expect.stringContaining('counted under another version')];
    expect(sessions().map(({ id }) => checkTotal(db, getSession(db, id)))).toMatchObject([
      { verdict: 'differs', reasons },
      { verdict: 'differs', reasons },
    ]);
  });

  test.each([
    ['with a later count', { [MODEL]: [6010, 5505] }],
    ['without one', undefined],
  ])('does not take in what was cut from after it, %s', async (_, later) => {
    const home = scratch();
    const transcript = twoExchanges(
      new Transcript()
        .user('Go')
        .reply('Done')
        .counted({ [MODEL]: [5010, 5005] }),
    );
    const { lines } = later ? transcript.counted(later) : transcript;
    putIn(home, MAIN, lines);
    await expectThroughout(home, { tokens: 11_515 }, () => putIn(home, MAIN, lines.slice(0, 3)));
  });
});

describe('a response that is cut while it streams', () => {
  const MAIN = `${PROJECT}/${sessionId(1)}.jsonl`;
  const streamed = (...parts) =>
    parts.reduce(
      (transcript, [text, output]) => transcript.reply(text, { id: 'streamed', usage: usage(100, output) }),
      new Transcript().user('Go'),
    );
  const threeParts = () => streamed(['One', 1], ['Two', 20], ['Three', 300]);

  test.each([[[3]], [[2]], [[3, 2]], [[3, 1]], [[2, 3]], [[2, 4]], [[3, 2, 3, 4]]])(
    'keeps its largest count when the log has %j lines in turn',
    async (lengths) => {
      const home = scratch();
      const { lines } = threeParts();
      putIn(home, MAIN, lines);
      const cuts = lengths.map((length) => () => putIn(home, MAIN, lines.slice(0, length)));
      await expectThroughout(home, { tokens: 400, requests: 1, events: 4 }, ...cuts);
    },
  );

  test('keeps it where the lost line had no event', async () => {
    const home = scratch();
    const { lines } = streamed(['One', 1], ['', 300]);
    putIn(home, MAIN, lines);
    await expectThroughout(home, { tokens: 400, requests: 1, events: 2 }, () => putIn(home, MAIN, lines.slice(0, -1)));
  });

  test('keeps it out of a running count that is left', async () => {
    const home = scratch();
    const { lines } = threeParts().counted({ [MODEL]: [150, 350] });
    putIn(home, MAIN, lines);
    const cut = () => putIn(home, MAIN, lines.toSpliced(3, 1));
    await expectThroughout(home, { tokens: 500, requests: 2, events: 4 }, cut);
  });

  test('keeps it once beside a fork that copied it', async () => {
    const home = scratch();
    const parent = threeParts();
    parent.save(home);
    parent.fork(2).user('More').reply('Last').save(home);
    const cut = () => putIn(home, MAIN, parent.lines.slice(0, 2));
    await expectThroughout(home, { tokens: 415, requests: 2, events: 6 }, cut);
  });

  test('counts what is left of it once the archive is deleted', async () => {
    const home = scratch();
    const { lines } = threeParts();
    putIn(home, MAIN, lines);
    const first = await indexHome(home);
    await first.archive();
    putIn(home, MAIN, lines.slice(0, 3));
    await first.archive();
    await first.engine.close();
    rmSync(join(first.dataDir, 'archive.db'));
    expect(countedIn(await indexHome(home, { dataDir: first.dataDir }))).toEqual({
      tokens: 120,
      requests: 1,
      events: 3,
    });
  });
});

test('a request whose call is cut from before its result still counts', async () => {
  const home = scratch();
  await writeSample(home, 'pi', [
    { kind: 'prompt', text: 'Test it' },
    { kind: 'shell', command: 'npm test', output: '3 passed', exitCode: 0 },
    { kind: 'reply', text: 'They pass.' },
  ]);
  const path = fileIn(home, /\.jsonl$/);
  const lines = readFileSync(path, 'utf8').split(/(?<=\n)/);
  const { tokens } = countedIn(await indexHome(home));
  const cut = () => put(path, lines.filter((line) => !line.includes('"type":"toolCall"')).join(''));
  await expectThroughout(home, { tokens, requests: 2 }, cut);
});

describe('a Codex thread', () => {
  const atMinute = (minute, lines) =>
    lines.map((line) => ({ ...line, timestamp: new Date(Date.parse(codex.TIME) + minute * 60_000).toISOString() }));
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

  test('whose requests have no ids, and that loses the first count', async () => {
    const home = scratch();
    const counted = (minute, total, last) =>
      atMinute(minute, [...codex.prompt(`Step ${minute}`), codex.count(total, last)]);
    const lines = [codex.meta(), ...counted(1, 10, 10), ...counted(2, 110, 100), ...counted(3, 1110, 1000)];
    const path = put(codex.rolloutPath(home), lines);
    const changes = [lines.toSpliced(3, 1), lines.toSpliced(1, 3)].map((left) => () => put(path, left));
    await expectThroughout(home, { tokens: 1110, requests: 3, events: 3 }, ...changes);
  });

  test.each([
    ['its last count', 6],
    ['its last exchange', 4],
  ])('that loses %s and goes on, in one page and then in another', async (_, left) => {
    const home = scratch();
    const lines = codex.paginated([codex.meta(), exchange('tides', 100), atMinute(1, exchange('winds', 20))]);
    const path = put(codex.rolloutPath(home), lines);
    const indexed = await indexHome(home);
    await indexed.archive();
    put(path, [...lines.slice(0, left), ...codex.paginated([atMinute(2, exchange('snow', 500))], left)]);
    await indexed.archive();
    expect(countedIn(indexed)).toEqual({ tokens: 620, requests: 3, events: 6 });
    const page = [codex.meta({ history_base: { end_ordinal_exclusive: left } }), atMinute(3, exchange('rain', 3))];
    put(codex.rolloutPath(home, `${codex.THREAD}_${codex.id(200)}`), codex.paginated(page, left));
    await indexed.archive();
    expect(countedIn(indexed)).toEqual({ tokens: 623, requests: 4, events: 8 });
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
