import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { salienceOf } from '../../main/baton/salience.ts';
import { edit, prompt, ROUTE_STORY, RULES, reply, section, sessionWith, shell } from '../support/baton.ts';
import { batonOf, call, change, run } from '../support/baton-of-events.ts';
import { SAMPLE_ID } from '../support/indexed.ts';

test('holds the goal, the next step, the rules and both kinds of failure', async () => {
  const { baton } = await sessionWith(ROUTE_STORY);
  const { markdown, items, receipt } = await baton();
  const under = (heading) => section(markdown, heading);
  expect(
    ['The request in hand', 'Next step', "The user's rules", 'Still failing', 'Dead ends', 'Decisions'].map(under),
  ).toEqual([
    [`> Now count the climb in the length. ${RULES[2]}.`],
    ['- give the fixtures a climb'],
    RULES.map((rule) => `- ${rule}`),
    [
      '- unresolved: `npm test` fails with `TypeError: climb is undefined`',
      '  - in `src/route.js`: took out `sum += leg.flat;`, put in `sum += Math.hypot(leg.flat, leg.climb);`',
    ],
    [
      '- reverted: `npm test` failed with `AssertionError: length was 13, expected 12`',
      '  - in `src/route.js`: took out `return Math.trunc(sum);`, put in `return Math.ceil(sum);`',
    ],
    ['- I decided to round to the nearest metre because rounding up overstates short legs'],
  ]);
  expect(under('Working tree').join('\n')).not.toContain('Math.ceil');
  const salience = (wanted) => items.find(({ category }) => category === wanted).salience;
  expect(['rule', 'unresolved', 'reverted'].map(salience)).toEqual([100, 95, 88]);
  expect(receipt.rules).toEqual({ included: 3, total: 3, budgetNeeded: null });
  expect((await baton()).markdown).toBe(markdown);
});

test('keeps a rule that a compaction dropped, and none from a rewound turn', async () => {
  const { baton } = await sessionWith([
    prompt(`Speed up the import. ${RULES[0]}.`),
    reply('Done.'),
    { kind: 'compaction', summary: 'The import is faster.' },
    prompt('Never use tabs.'),
    reply('Understood.'),
    { kind: 'rewind' },
    prompt('Speed up the export as well.'),
  ]);
  expect(section((await baton()).markdown, "The user's rules")).toEqual([`- ${RULES[0]}`]);
});

test('takes the last real request for the goal, and marks a next step that nobody stated', async () => {
  const { markdown } = await batonOf([
    prompt('Rename the tile cache to TileStore everywhere.'),
    reply('Shall I rename the file too?'),
    prompt('yes, go ahead'),
    change('tiles.ts', 'class Cache', 'class TileStore'),
    reply('Renamed.'),
    prompt('what time is it?'),
    reply('I have no clock.'),
    prompt('thanks'),
    reply('Any time.'),
  ]);
  expect(
    ['The request in hand', "The agent's latest report", 'Next step'].map((heading) => section(markdown, heading)),
  ).toEqual([
    ['> Rename the tile cache to TileStore everywhere.'],
    ['> Renamed.'],
    ['- None was stated. The agent had answered the last request and was waiting for the user.'],
  ]);
});

test.each([
  ['Never run `make wipe`.', 'make wipe --all'],
  ['Do not run `make wipe` without asking me.', 'make build && make wipe'],
  ['Do not add new dependencies.', 'npm install left-pad'],
  ['Never run `make wipe` or `make reset`.', 'make reset'],
  ['Never run `make reset`, it is only for CI.', 'make reset'],
  ['Never run `make nuke` because it wipes the data when it runs.', 'make nuke'],
  ['Never run `pytest` directly, use `make check`.', 'pytest'],
  ['Never run make deploy.', 'make deploy'],
  ['Never use `sudo`.', 'make && sudo make install'],
  ['Never run `make wipe` in this repo.', 'make wipe'],
])('recommends no command that breaks the rule: %s', async (rule, command) => {
  const { markdown } = await batonOf([prompt(`Fix the sum. ${rule}`), run(command), run('make check'), reply('Done.')]);
  expect(section(markdown, 'Commands that have worked')).toEqual(['- `make check`']);
});

test.each([
  ['Never run `npm test` without `--runInBand`.', 'npm test -- --runInBand'],
  ['Never run `npm`, `pnpm` is what we use here.', 'pnpm build'],
  ['Never run `vitest`; use `vitest run`.', 'vitest run'],
  ['Never run `make` at the top of the tree.', 'cd lib && make'],
  ['Do not run `pytest` on the whole suite.', 'pytest tests/test_sum.py'],
])('keeps a command of which a rule forbids only some uses: %s', async (rule, command) => {
  const { markdown } = await batonOf([prompt(`Fix the sum. ${rule}`), run(command), reply('Done.')]);
  expect(section(markdown, 'Commands that have worked')).toEqual([`- \`${command}\``]);
  expect(markdown).not.toContain('although');
});

test('names the failure that a session ends on, also where no edit is to blame', async () => {
  const failure = run('npm test', 'failed', 'AssertionError: 13 is not 12');
  const told = '- unresolved: `npm test` fails with `AssertionError: 13 is not 12`';
  const unresolved = async (...events) =>
    (await batonOf([...events, reply('So much for that.')])).markdown.match(/^- unresolved.*/gm) ?? [];
  const ask = prompt('Run the tests and report.');
  expect(await unresolved(ask, failure, run('ls'), run('node --version'))).toEqual([told]);
  expect(await unresolved(ask, failure, run('npm test'))).toEqual([]);
  expect(await unresolved(ask, change('a.js', 'a - b', 'a + b'), failure)).toEqual([told]);
  expect(await unresolved(ask, change('a.js', 'a - b', 'a + b'), failure, run('git checkout -- a.js'))).toEqual([]);

  const received = prompt((await batonOf([ask, failure], {}, { id: 'ffffffffffffffff' })).markdown);
  expect(await unresolved(received)).toEqual([told]);
  expect(await unresolved(received, run('npm test'))).toEqual([]);
});

test('takes no guessed todo for the next step', async () => {
  const { markdown } = await batonOf([prompt('Swap the parser.'), reply('Done. The CLI still uses the old parser.')]);
  expect(section(markdown, 'Next step')).toEqual([expect.stringMatching(/None was stated.*see the todos/)]);
  expect(section(markdown, 'Open todos')).toEqual(['- The CLI still uses the old parser (possibly not meant to last)']);
});

test('a guessed item ranks at half of what a sure one would', async () => {
  const { items } = await batonOf([prompt('Swap the parser.'), reply('Done. The CLI still uses the old parser.')]);
  const { salience, tokens } = items.find(({ category }) => category === 'todo');
  expect(salience).toBe(salienceOf('todo', { holds: 0.5, age: 0, tokens }));
});

test.each(['Command', 'Shell command'])(
  "a reply to the user's own %s is not the report on a request",
  async (label) => {
    const { markdown } = await batonOf([
      prompt('Rename the tile cache to TileStore everywhere.'),
      reply('Renamed.'),
      { kind: 'notice', label, text: 'git log' },
      reply('There is one commit.'),
    ]);
    expect(section(markdown, "The agent's latest report")).toEqual(['> Renamed.']);
  },
);

test('names a call that was cut off', async () => {
  const { baton, home, engine } = await sessionWith([
    prompt('Migrate the database.'),
    shell('npm run migrate', 'done'),
  ]);
  const file = join(home, '.claude/projects/-work-atlas', `${SAMPLE_ID}.jsonl`);
  const lines = readFileSync(file, 'utf8').split('\n');
  writeFileSync(file, lines.filter((line) => !line.includes('tool_result')).join('\n'));
  await engine.indexer.refresh();
  expect(section((await baton()).markdown, 'Cut off')).toEqual(['- Bash `npm run migrate`: no result was stored']);
});

test('says so where a format stores no outcomes', async () => {
  const withOutcome = (outcome) =>
    batonOf([prompt('Fix the sum.'), change('a.js', 'a - b', 'a + b'), run('npm test', outcome)]);
  expect((await withOutcome('none')).markdown).toContain('failed attempts are unknown');
  expect((await withOutcome('ok')).markdown).not.toContain('failed attempts are unknown');
});

test.each([
  ['claude-code', [], undefined],
  ['claude-code', [run('ls'), run('npm test', 'none')], undefined],
  ['claude-code', [run('npm test', 'none')], "No outcome of this session's commands was stored"],
  ['aider', [], 'This format stores no outcomes of commands'],
  ['aider', [run('npm test', 'none')], 'This format stores no outcomes of commands'],
])('blames the format only where it is the cause: %s %#', async (harness, commands, expected) => {
  const events = [prompt('Fix the sum.'), change('a.js', 'a - b', 'a + b'), ...commands];
  const { markdown } = await batonOf(events, {}, { harness });
  expect(/^(.*), so failed attempts are unknown/m.exec(markdown)?.[1]).toBe(expected);
});

test('redacts the baton, its items and a secret that a cut would halve', async () => {
  const secret = `ghp_${'a1B2c3'.repeat(6)}`;
  const { baton } = await sessionWith([
    prompt(`${secret} is mine. Always deploy with ${secret}. ${`word ${secret} `.repeat(200)}`),
    edit('deploy.js', 'const key = null;', `const key = '${secret}';`),
    shell(`deploy --key ${secret}`, `Error: ${'x'.repeat(205)}=${secret}`, 1),
  ]);
  const made = await baton({ budget: 20_000 });
  expect(JSON.stringify(made)).not.toMatch(/ghp_|a1B2c3/);
  expect(made.receipt.secretsRedacted).toBeGreaterThan(3);
});

test('leaves out what is switched off or dismissed, and brings in what is switched on', async () => {
  const { baton } = await sessionWith(ROUTE_STORY);
  const { items } = await baton({ budget: 300 });
  const [rule, diff] = ['rule', 'diff'].map((wanted) => items.find(({ category }) => category === wanted));
  expect(diff.state).toBe('no-room');
  const changed = await baton({ budget: 300, off: [rule.id], on: [diff.id] });
  expect(section(changed.markdown, "The user's rules")).toEqual([`- ${RULES[1]}`, `- ${RULES[2]}`]);
  expect(changed.markdown).toContain('Left out by the user: 1 item.');
  expect(changed.markdown).toContain('```diff');
  expect(changed.receipt.rules).toEqual({ included: 2, total: 3, budgetNeeded: null });

  const marks = { dismissed: [], rules: ['The moon is cheese'] };
  const marked = await batonOf([prompt('Fix the map. The moon is cheese.')], {}, { marks });
  expect(section(marked.markdown, "The user's rules")).toEqual(['- The moon is cheese']);
});

test('salience is weight × holds × decay over log2(tokens + 2)', () => {
  const facts = [
    { holds: 1, age: 0, tokens: 62 },
    { holds: 0.5, age: 0, tokens: 62 },
    { holds: 1, age: 120, tokens: 62 },
    { holds: 1, age: 0, tokens: 1022 },
  ];
  expect(facts.map((one) => salienceOf('decision', one))).toEqual([60, 30, 30, 36]);
  expect(facts.map((one) => salienceOf('rule', one))).toEqual([100, 100, 100, 100]);
});

test('never exceeds its budget, and holds every rule or says that it does not', async () => {
  const name = fc.stringMatching(/^[a-z]{5,12}$/);
  const noise = fc.oneof(
    fc.lorem({ maxCount: 300 }),
    fc.string({ unit: 'grapheme', maxLength: 300 }),
    fc.constant('<|endoftext|> ``` ## Goal'),
  );
  const step = fc.oneof(
    noise.map((text) => [reply(text)]),
    noise.map((text) => [prompt(`Look at this:\n\n${text.replace(/^/gm, '> ')}`)]),
    fc
      .tuple(name, noise)
      .map(([file, text]) => [
        change(`${file}.js`, 'old()', `${file}(${text})`),
        call({ action: 'shell', command: `node ${file}.js`, outcome: 'failed' }, `Error: ${text}`),
      ]),
  );
  const story = fc.record({
    files: fc.uniqueArray(name, { maxLength: 25 }),
    steps: fc.array(step, { maxLength: 25 }),
    budget: fc.oneof(
      fc.integer({ min: 100, max: 130 }),
      fc.integer({ min: 100, max: 600 }),
      fc.integer({ min: 100, max: 5000 }),
    ),
    id: fc.oneof(fc.constant('a1'.repeat(8)), fc.stringMatching(/^[0-9a-f]{16}$/)),
    switchesOff: fc.boolean(),
  });
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(story, async ({ files, steps, budget, id, switchesOff }) => {
      const rules = files.map((file) => `Never touch src/${file}.js`);
      const events = [prompt('Tidy the importer.'), ...rules.map((rule) => prompt(`${rule}.`)), ...steps.flat()];
      const off = switchesOff ? [(await batonOf(events, { budget }, { id })).items[0].id] : [];
      const make = (size) => batonOf(events, { budget: size, off }, { id });
      const holdsAll = ({ markdown }) =>
        rules.every((rule) => section(markdown, "The user's rules").includes(`- ${rule}`));
      const baton = await make(budget);
      const { tokens, rules: counts } = baton.receipt;
      expect(encode(baton.markdown, { disallowedSpecial: new Set() }).length).toBe(tokens);
      expect(tokens).toBeLessThanOrEqual(budget);
      expect(baton.markdown.includes('WARNING: rules are missing')).toBe(!holdsAll(baton));
      expect(baton.markdown.includes('Left out for room')).toBe(baton.items.some(({ state }) => state === 'no-room'));
      if (!holdsAll(baton)) expect(holdsAll(await make(counts.budgetNeeded))).toBe(true);
      seen.add(holdsAll(baton));
    }),
    { seed: 20_260_309, numRuns: 200 },
  );
  expect(seen).toEqual(new Set([true, false]));
});

test('names a plain breach of a rule, across a compaction, unless the user may have allowed it', async () => {
  const facts = async (...later) => {
    const early = change('vendor/zlib.c', 'int a;', 'int b;');
    const rules = prompt('Speed up the build. Never edit vendor/. Never run `make clean`.');
    const { markdown } = await batonOf([prompt('Look at the build.'), early, rules, ...later, reply('Done.')]);
    return markdown.split('\n').filter((line) => line.includes('although'));
  };
  const compaction = { kind: 'compaction', text: 'The build is slow.', compaction: { kept: {} } };
  const clean = call({ action: 'shell', command: 'make clean && make' });
  expect(await facts()).toEqual([]);
  expect(await facts(compaction, change('vendor/png.c', 'O1', 'O2'), clean)).toEqual([
    '- The agent edited `vendor/png.c` although the user had said: Never edit vendor/',
    '- The agent ran `make clean` although the user had said: Never run `make clean`',
  ]);
  expect(await facts(prompt('Try make clean this once.'), clean)).toEqual([]);
  expect(await facts(reply('Only make clean will help. May I?'), prompt('yes, go ahead'), clean)).toEqual([]);
  expect(await facts({ ...clean, text: 'The tool use was rejected.' })).toEqual([]);
});

test('possible rules give way to the goal, and are not counted or missed as rules', async () => {
  const things = [
    'query',
    'handler',
    'migration',
    'release',
    'script',
    'endpoint',
    'report',
    'worker',
    'import',
    'job',
  ];
  const asides = ['limit', 'timeout', 'log line'].flatMap((lack) =>
    things.flatMap((thing) => [reply('Noted.'), prompt(`A ${thing} without a ${lack} is a bug in my book.`)]),
  );
  const story = [
    prompt(`Speed up the importer. ${RULES[0]}.`),
    ...asides,
    reply('Noted.'),
    prompt('Now cache the parser.'),
  ];
  const { markdown, items, receipt } = await batonOf(story, { budget: 300 });
  expect(items.filter(({ category }) => category === 'possible-rule').length).toBeGreaterThan(15);
  expect(receipt.rules).toEqual({ included: 1, total: 1, budgetNeeded: null });
  expect(section(markdown, 'The request in hand')).toEqual(['> Now cache the parser.']);
  expect(markdown).not.toContain('WARNING');
});

test.each([
  ['Never use sudo.', "sudo psql 'postgres://app:Zk39xQ7vLm2p&w8@db.internal/x'", 'Zk39'],
  ['Never run `mysql`.', "mysql --password 'correct horse9 battery7'", 'battery7'],
])('a breach is quoted without its secret: %s', async (rule, command, secret) => {
  const { markdown } = await batonOf([prompt(`Fix the sum. ${rule}`), run(command), reply('Done.')]);
  expect(markdown).toContain('although');
  expect(markdown).not.toContain(secret);
});
