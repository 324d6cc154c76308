import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEARCH_STAGE } from '../../main/engine/stages.ts';
import { HARNESSES } from '../../main/harnesses/registry.ts';
import { indexRevision } from '../../main/index/database.ts';
import { COMMON_EVENTS } from '../../main/index/search/common-word.ts';
import { fillSearch } from '../../main/index/search/fill.ts';
import { MOST_SCORED } from '../../main/index/search/relevance.ts';
import { renameSession, starSession } from '../../main/user/labels.ts';
import { runsOf } from '../../shared/search/results.ts';
import { commandLine } from '../support/cli.ts';
import { prompt, reply } from '../support/history.ts';
import { indexHome, SAMPLE_ID, writeSample } from '../support/indexed.ts';
import { connectMcp } from '../support/mcp.ts';
import { scratch } from '../support/scratch.ts';
import { asText, putTranscript, transcriptPath, turns } from '../support/transcript.ts';

const run = (command, output, exitCode = 0) => ({ kind: 'shell', command, output, exitCode });
const bracketed = (text) =>
  runsOf(text)
    .map((part) => (part.isMarked ? `[${part.text}]` : part.text))
    .join('');

/** Each session is `[title, steps, more]`, a day later than the one before. */
async function homeWith(...sessions) {
  const home = scratch();
  for (const [at, [title, steps, { harness = 'claude-code', ...more } = {}]] of sessions.entries()) {
    const id = `${String(at).padStart(8, '0')}-5b7d-4e80-a1c3-9d4f6b8e2a70`;
    await writeSample(home, harness, steps, { id, title, startedAt: Date.UTC(2026, 2, 10 + at * 2, 12), ...more });
  }
  return home;
}

async function searchable(home, options) {
  const indexed = await indexHome(home, options);
  const update = async () => {
    await indexed.refresh();
    await indexed.engine.indexer.runStages([SEARCH_STAGE]);
  };
  await update();
  const search = (query, more) => indexed.engine.run('search', { query, ...more });
  return {
    ...indexed,
    update,
    search,
    titles: async (query, more) => (await search(query, more)).sessions.map(({ session }) => session.title),
    snippets: async (query) =>
      (await search(query)).sessions.flatMap(({ hits }) => hits.map(({ snippet }) => bracketed(snippet))),
    entries: () => indexed.db.prepare('SELECT total(standing) FROM search_segments').pluck().get(),
  };
}

test('a search that finds nothing names the words that are nowhere, except to one who may not see everything', async () => {
  const { search } = await searchable(
    await homeWith(['Schema work', [prompt('Run the slow migration.')]], ['Other', [prompt('Paint it.')]]),
  );
  const notes = async (query, more) => (await search(query, more)).notes;
  expect(await notes('schema slow migrations finishes')).toEqual(['No session has the word “finishes”.']);
  expect([await notes('slow paint'), await notes('finishes'), await notes('slow migration')]).toEqual([[], [], []]);
  expect(await notes('slow finishes', { projects: ['/elsewhere'] })).toEqual([]);
});

test('an absent word is named once, as it was typed', async () => {
  const { search } = await searchable(await homeWith(['One', [prompt('The slow parseConfig.')]]));
  const named = {
    数据库迁移: 'the phrase “数据库迁移”',
    'src/auth_token.ts': 'the phrase “src/auth_token.ts”',
    'Über "Dead Letter"': 'the word “Über” or the phrase “Dead Letter”',
    'zzz ZZZ zzz': 'the word “zzz”',
    Config: 'the word “Config”',
  };
  for (const [typed, name] of Object.entries(named))
    expect((await search(`slow ${typed}`)).notes).toEqual([`No session has ${name}.`]);
});

test('what is not found as typed is looked for in other forms, but for words that are meant exactly', async () => {
  const { search, snippets, titles } = await searchable(
    await homeWith(
      ['One', [prompt('The staging database needs a retry policy, in max_count runs.')]],
      ['Two', [prompt('Fix the rounding of discounts.')]],
      ['Three', [prompt('It was rounded.')]],
    ),
  );
  expect(await snippets('staged databases retries policies')).toEqual([
    'The [staging] [database] needs a [retry] [policy], in max_count runs.',
  ]);
  expect(await search('rounded discount of -discounted')).toMatchObject({
    total: 1,
    notes: ['Nothing was found as typed, so other forms of the words were searched: round*, discount*'],
  });
  expect([await titles('rounded'), (await search('rounded')).notes]).toEqual([['Three'], []]);
  for (const exact of ['"databases"', 'databases*', 'max_counts', 'running', 'databases -retry', 'file:databases'])
    expect(await titles(exact), exact).toEqual([]);
});

test('the command and the MCP tool say when they found other forms', async () => {
  const cwd = scratch();
  const home = await homeWith(['One', [prompt('Fix the rounding')], { cwd }]);
  const { stdout, stderr } = await commandLine(home).run('search', 'rounded', '--json');
  expect(JSON.parse(stdout)).toMatchObject([{ snippet: 'Fix the rounding', otherForms: true }]);
  expect(stderr).toContain('other forms of the words were searched: round*');
  const { call } = await connectMcp(home, cwd);
  expect(await call('search_sessions', { query: 'rounded' })).toMatch(/other forms.*round\*.*Fix the rounding/s);
});

test('finds and marks words however they are written, in every kind of event', async () => {
  const { snippets } = await searchable(
    await homeWith([
      'One',
      [
        prompt('Rename max_retry_count'),
        { kind: 'reasoning', text: 'Le café de la Straße' },
        reply('明天的项目评审会议'),
        reply('データベース接続 and 데이터베이스연결'.normalize('NFD')),
        reply('ＦＵＬＬ width, Widget™, ΟΔΟΣ'),
        run('git push --force-with-lease', '\u001b[31mrejected\u001b[0m\rstale'),
        { kind: 'read', path: 'src/net/socket.ts', content: 'const backlog = 5;' },
        { kind: 'edit', path: 'b.ts', before: 'oldName', after: 'newName' },
        { kind: 'compaction', summary: 'Condensed so far' },
      ],
    ]),
  );
  const expected = {
    max_retry_count: ['Rename [max_retry_count]'],
    'retry renam': ['[Rename] max_[retry]_count'],
    'renam* count': ['[Rename] max_retry_[count]'],
    '"renam"': [],
    '"count retry"': [],
    'CAFE strasse': ['Le [café] de la [Straße]'],
    评审: ['明天的项目[评审]会议'],
    审评: [],
    ベース: ['データ[ベース]接続 and 데이터베이스연결'.normalize('NFD')],
    베이스: ['データベース接続 and 데이터[베이스]연결'.normalize('NFD')],
    '"full" "widget" οδος': ['[ＦＵＬＬ] width, [Widget]™, [ΟΔΟΣ]'],
    '--force-with-lease': ['git push --[force-with-lease]'],
    '"rejected stale"': ['[rejected stale]'],
    'net/socket.ts': ['src/[net/socket.ts]'],
    backlog: ['const [backlog] = 5;'],
    newname: [expect.stringContaining('[newName]')],
    condensed: [expect.stringContaining('[Condensed] so far')],
  };
  const found = {};
  for (const query of Object.keys(expected)) found[query] = await snippets(query);
  expect(found).toEqual(expected);
});

test('finds a phrase anywhere in a long text', async () => {
  const words = Array.from({ length: 30_000 }, (_, at) => `w${at}`);
  const { titles } = await searchable(await homeWith(['Long', [prompt('Go'), reply(words.join(' '))]]));
  for (let from = 0; from < words.length - 20; from += 20)
    expect(await titles(`"${words.slice(from, from + 21).join(' ')}"`)).toEqual(['Long']);
});

test('finds words that are split between the title and the text', async () => {
  const { titles, search, engine, sessions } = await searchable(
    await homeWith(
      ['Stale harbour charts', [prompt('Redraw them'), reply('The tide table was wrong')]],
      ['Other', [prompt('A tide table')]],
      ['Stale bread', [prompt('Bake')]],
    ),
  );
  expect((await search('stale tide harb')).sessions).toMatchObject([
    { session: { title: 'Stale harbour charts' }, isSpread: true, hits: [{ type: 'reply' }] },
  ]);
  expect(await titles('stale tide -charts')).toEqual([]);
  expect(await titles('stale tide is:error')).toEqual([]);
  renameSession(engine.context.state, sessions()[0].id, 'Fresh');
  renameSession(engine.context.state, sessions()[1].id, 'Stale too');
  expect(await titles('tide stale')).toEqual(['Stale too']);
});

test('ranks titles, then conversation, then tools, then words that are spread over a session', async () => {
  const { titles, search, engine, sessions } = await searchable(
    await homeWith(
      ['Renamed', [prompt('Nothing here')]],
      ['Said', [prompt('Go'), run('ls', 'amber falcon'), reply(`An amber falcon. ${'Filler. '.repeat(200)}`)]],
      ['Printed', [prompt('Go'), run('ls', 'amber falcon amber falcon')]],
      ['Spread', [prompt('Make it amber'), reply('Like a falcon')]],
      ['Half', [prompt('Only amber')]],
    ),
  );
  renameSession(engine.context.state, sessions()[0].id, 'Falcon in ámber');
  expect(await titles('amber falcon')).toEqual(['Falcon in ámber', 'Said', 'Printed', 'Spread']);
  const { sessions: found, total } = await search('amber falcon', { limit: 2, hitsPerSession: 1 });
  expect([total, found.map(({ matches, hits }) => [matches, hits.map(({ type }) => type)])]).toEqual([
    4,
    [
      [0, []],
      [2, ['reply']],
    ],
  ]);
});

test("operators and the list's filters narrow a search, and work without words", async () => {
  const { titles, search, engine, sessions } = await searchable(
    await homeWith(
      ['A', [prompt('deploy staging'), { kind: 'read', path: 'src/auth.ts', content: 'x' }]],
      ['B', [prompt('deploy live, see auth.ts'), reply('Yes')], { cwd: '/work/My Shop', model: 'claude-opus-4-1' }],
      ['C', [prompt('Go'), run('deploy', 'denied', 1)], { harness: 'pi', model: 'gpt-5' }],
    ),
  );
  const expected = {
    'deploy -staging': 'BC',
    'deploy -"deploy live"': 'AC',
    'deploy harness:claude': 'AB',
    'deploy -harness:claude': 'C',
    'harness:pi harness:claude-code': 'ABC',
    'deploy project:"my shop"': 'B',
    'deploy model:opus': 'B',
    'deploy file:auth.ts': 'A',
    'file:src/auth.ts': 'A',
    'deploy -file:auth.ts': 'BC',
    'deploy after:2026-03-12': 'BC',
    'deploy before:2026-03-12': 'A',
    'after:2026-04': '',
    'after:7d': '',
    'deploy is:error': 'C',
    'is:error': 'C',
    'is:error -denied': '',
    'deploy -is:error': 'AB',
    'deploy project:': 'ABC',
    '-deploy': '',
  };
  const found = {};
  for (const query of Object.keys(expected)) found[query] = (await titles(query)).sort().join('');
  expect(found).toEqual(expected);
  starSession(engine.context.state, sessions()[1].id, true);
  expect([await titles('deploy', { starred: true }), await titles('deploy', { project: '/work/My Shop' })]).toEqual([
    ['B'],
    ['B'],
  ]);
  expect(await search('deploy after:2026-02-30 =>')).toMatchObject({
    total: 3,
    notes: [expect.stringMatching(/^Left out after:2026-02-30: /), expect.stringMatching(/^Left out =>: /)],
  });
});

test('no query is an error, and any word of any text is found and marked', async () => {
  const unit = fc.oneof(fc.string({ unit: 'grapheme', maxLength: 3 }), fc.constantFrom(' ', 'é', 'x', '_', '語', 'İ'));
  const texts = fc.sample(fc.string({ unit, minLength: 3 }), { seed: 4, numRuns: 150 }).map((text) => `a ${text}`);
  const { search } = await searchable(await homeWith(['T', [prompt('Go'), ...texts.map(reply)]]));
  for (const [at, text] of texts.entries()) {
    const { sessions } = await search(`"${text.replace(/["“”*]/g, ' ')}"`);
    const hit = sessions[0]?.hits.find(({ seq }) => seq === at + 1);
    expect(hit?.snippet.marks.length, text).toBeGreaterThan(0);
  }
  const syntax = [
    ...'"-*():^+{}\\\' \0',
    'AND',
    'OR',
    'NOT',
    'NEAR(',
    'file:',
    'after:',
    'is:',
    'body:',
    '\ud800',
    'a',
  ];
  const piece = fc.oneof(fc.constantFrom(...syntax, 'constructor'), fc.string({ unit: 'binary', maxLength: 3 }));
  const answers = async (query) => expect((await search(query)).indexed).toEqual({ done: 1, total: 1 });
  const examples = [['a '.repeat(5000)], ['語'.repeat(5000)], ['a'.repeat(50_000)], ['after:constructor']];
  const property = fc.asyncProperty(fc.string({ unit: piece }), async (query) => void (await answers(query)));
  await fc.assert(property, { seed: 4, numRuns: 500, examples });
});

test('a title is searched by its words, and a new name takes the place of the old', async () => {
  const idle = [prompt('Go')];
  const { titles, engine, sessions } = await searchable(
    await homeWith(['Fix the dead_letter queue', idle], ['Letter of the dead', idle], ['项目评审 deadline', idle]),
  );
  const expected = {
    '"dead letter"': ['Fix the dead_letter queue'],
    '"dead" -queue': ['Letter of the dead'],
    'letter dea': ['Letter of the dead', 'Fix the dead_letter queue'],
    'deadl*': ['项目评审 deadline'],
    评审: ['项目评审 deadline'],
    etter: [],
  };
  const found = {};
  for (const query of Object.keys(expected)) found[query] = await titles(query);
  expect(found).toEqual(expected);
  renameSession(engine.context.state, sessions()[0].id, 'Retries');
  expect([await titles('queue'), await titles('retries'), await titles('retries -retries')]).toEqual([
    [],
    ['Retries'],
    [],
  ]);
});

test('threads that share the sessions leave none out, however unequal their shares', async () => {
  const home = scratch();
  for (const [name, count] of Object.entries({ a: 40, b: 1, c: 1 })) putTranscript(home, name, turns(name, count));
  const { db, engine } = await indexHome(home);
  const fill = (share) => {
    for (;;) {
      const { done, isOver } = fillSearch(db, { characters: 2000, share, shares: 2 });
      if (isOver) return done;
    }
  };
  expect(fill(0)).toBeOneOf([1, 2]);
  expect(fill(1)).toBe(3);
  const { sessions } = await engine.run('search', { query: 'answer' });
  expect(sessions.map(({ matches }) => matches).sort()).toEqual([1, 1, 40]);
});

/** A transcript that stops after a call, and the lines that its result then adds. */
async function awaitingResult(steps) {
  const home = scratch();
  await writeSample(home, 'claude-code', [...steps, run('make', 'built at last')]);
  const path = transcriptPath(home, SAMPLE_ID);
  const text = readFileSync(path, 'utf8');
  const cut = text.lastIndexOf('\n', text.indexOf('built at last')) + 1;
  writeFileSync(path, text.slice(0, cut));
  return { home, path, result: text.slice(cut) };
}

test('follows revised events, rewrites and deletions, and writes nothing when nothing changed', async () => {
  const { home, path, result } = await awaitingResult([prompt('Go')]);
  const { snippets, update, entries, db } = await searchable(home);
  const before = entries();
  expect([await snippets('make'), await snippets('built')]).toEqual([['[make]'], []]);
  appendFileSync(path, result);
  await update();
  expect([await snippets('make'), await snippets('built'), entries()]).toEqual([
    ['[make]'],
    ['[built] at last'],
    before,
  ]);
  const revision = indexRevision(db);
  fillSearch(db, { characters: 1e6, share: 0, shares: 1 });
  expect(indexRevision(db)).toBe(revision);
  putTranscript(home, SAMPLE_ID, turns(SAMPLE_ID, 1));
  await update();
  expect([await snippets('make'), await snippets('answer'), entries()]).toEqual([[], ['[answer] 0'], 2]);
  rmSync(path);
  await update();
  expect([await snippets('answer'), entries()]).toEqual([[], 0]);
});

test('goes newest first in slices, and misses nothing that changes between them', async () => {
  const { home, path, result } = await awaitingResult([prompt('Go')]);
  appendFileSync(path, asText(turns(SAMPLE_ID, 20, { from: 100 })));
  putTranscript(home, 'old', turns('old', 3));
  const { db, engine, refresh } = await indexHome(home);
  const found = async (query) => (await engine.run('search', { query })).sessions.map(({ matches }) => matches);
  expect([
    fillSearch(db, { characters: 2000, share: 0, shares: 1 }),
    await found('make'),
    await found('"answer 0"'),
    await found('119'),
  ]).toEqual([{ done: 0, total: 2, isOver: false }, [1], [], []]);
  appendFileSync(path, result);
  await refresh();
  while (fillSearch(db, { characters: 2000, share: 0, shares: 1 }).done < 2);
  expect([await found('"answer 0"'), await found('119'), await found('make built')]).toEqual([[1], [2], [1]]);
});

test("a fork's inherited history is found once, whichever session arrives first or goes", async () => {
  const home = scratch();
  putTranscript(home, 'fork', [
    ...turns('fork', 2, { names: 'base' }),
    ...turns('fork', 3, { names: 'base' }).slice(4),
  ]);
  const { search, update, refresh } = await searchable(home);
  const holders = async () => (await search('"answer 1"')).sessions.map(({ session }) => session.nativeId);
  expect(await holders()).toEqual(['fork']);
  const path = putTranscript(home, 'base', turns('base', 2));
  await refresh();
  expect(await holders()).toEqual([]);
  await update();
  expect(await holders()).toEqual(['base']);
  rmSync(path);
  await update();
  expect(await holders()).toEqual(['fork']);
});

test('a match deep in a large output is found with its part, by search and within the session', async () => {
  const filler = 'some ordinary line\n'.repeat(8000);
  const { search, engine, sessions } = await searchable(
    await homeWith(['T', [prompt('x => haystacks'), run('cat log', `${filler}the haystack\n${filler}`)]]),
  );
  expect((await search('"haystack"')).sessions[0].hits).toMatchObject([{ seq: 1, field: 'text', part: 1 }]);
  const find = async (text) => (await engine.run('find', { id: sessions()[0].id, text })).places;
  expect([await find('YSTAC'), await find('=> ('), await find('=>')]).toEqual([
    [
      { seq: 0, count: 1 },
      { seq: 1, field: 'text', part: 1, count: 1 },
    ],
    [],
    [{ seq: 0, count: 1 }],
  ]);
});

test('for an agent or a shared screen, a search keeps to its projects and cuts no secret in half', async () => {
  const token = `ghp_${'Qz7'.repeat(12)}`;
  const { search, titles } = await searchable(
    await homeWith(
      ['Ours', [prompt(`It opens the vault ${'and so on '.repeat(11)}${token}`)]],
      ['Theirs', [prompt('The vault')], { cwd: '/elsewhere/work/atlas' }],
    ),
  );
  const projects = ['/work/atlas'];
  expect([await titles('vault', { projects }), await titles('vault', { projects: [] })]).toEqual([['Ours'], []]);
  const snippet = async (redacts) =>
    bracketed((await search('vault', { projects, redacts })).sessions[0].hits[0].snippet);
  expect(await snippet(false)).toMatch(/ghp_(Qz7){5}\w*…$/);
  expect(await snippet(true)).toMatch(/^(?!.*Qz7).*opens the \[vault\] and/);
});

test('every harness is searchable', async () => {
  // Aider keeps its history in the project, which is known through the other harnesses' sessions.
  const shared = scratch();
  const steps = (at) => [prompt(`Ask about topic${at}x`), reply('Very well.')];
  const { search } = await searchable(
    await homeWith(...HARNESSES.map(({ id }, at) => [`T${at}`, steps(at), { harness: id, cwd: shared }])),
  );
  const found = [];
  for (const at of HARNESSES.keys()) {
    found.push((await search(`topic${at}x`)).sessions.map(({ session, hits }) => [session.harness, hits[0]?.type]));
  }
  expect(found).toEqual(HARNESSES.map(({ id }) => [[id, 'prompt']]));
});

test('the command indexes what it needs, takes -word and --flags, and keeps no copies', async () => {
  const cli = commandLine(
    await homeWith(
      ['Ran', [prompt('Go'), run('rsync --dry-run', '\u001b]0;title\u0007done')]],
      ['Said', [prompt('Use rsync later')]],
    ),
  );
  const snippets = async (...query) => (await cli.json('search', ...query, '--all')).map(({ snippet }) => snippet);
  expect([await snippets('rsync'), await snippets('rsync', '-later'), await snippets('--dry-run')]).toEqual([
    ['Use rsync later', 'rsync --dry-run'],
    ['rsync --dry-run'],
    ['rsync --dry-run'],
  ]);
  expect((await cli.run('search', 'done')).stdout).toMatch(
    /^\w{8} {2}Ran {2}claude-code · atlas · 2026-03-10\n {2}shell +done\n$/,
  );
  expect((await cli.json('archive')).kept).toBe(0);
});

test('a lone word that is everywhere is taken as finished, unless it has a star or company', async () => {
  const everywhere = Array.from({ length: COMMON_EVENTS }, () => prompt('the'));
  const { titles } = await searchable(await homeWith(['Many', everywhere], ['One', [prompt('A dark theme')]]));
  expect(await titles('the')).toEqual(['Many']);
  expect((await titles('the*')).sort()).toEqual(['Many', 'One']);
  expect(await titles('dark the')).toEqual(['One']);
  expect((await titles('th')).sort()).toEqual(['Many', 'One']);
});

test('beside a beginning that is everywhere, its whole word and the other words still decide the order', async () => {
  const { titles } = await searchable(
    await homeWith(
      ['Whole', [prompt('dark th')]],
      ['Short', [prompt('dark theme')]],
      ['Long', [prompt('dark theme with many more words after it')]],
      ['Barred', [prompt('dark theme off')]],
      ['Spread', [prompt('dark'), prompt('theory')]],
      ['Many', Array.from({ length: MOST_SCORED }, () => prompt('the'))],
    ),
  );
  expect(await titles('-off dark th')).toEqual(['Whole', 'Short', 'Long', 'Spread']);
});
