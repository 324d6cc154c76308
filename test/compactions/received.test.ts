/** What a session was given in a baton, and a compaction then kept or lost. */
import { expect, test } from 'vitest';
import { buildDropReport } from '../../main/analysis/drops/report.ts';
import { itemId } from '../../main/analysis/identity.ts';
import { render } from '../../main/baton/layout.ts';
import { receivedIn } from '../../main/baton/relay/received.ts';
import { NO_MARKS } from '../../shared/audit.ts';
import { sessionWith } from '../support/baton.ts';
import { commandLine } from '../support/cli.ts';
import { call, compaction, edit, history, prompt, reply, SESSION, shell } from '../support/history.ts';
import { SAMPLE_ID, writeSample } from '../support/indexed.ts';
import { connectMcp } from '../support/mcp.ts';
import { scratch } from '../support/scratch.ts';

const GIVER = '0a1b2c3d4e5f6a7b';
const RULE = 'Never edit db/schema.sql';
const DOUBTED = 'A query without a limit is a bug in my book';
const DECISION = 'I chose a cursor rather than batches';
const TODO = 'Add an index on the orders table';
const FACT = 'The staging port is 8443';
const SUMMARY = 'The importer is being repaired.';

function batonWith(entries, sessionId = GIVER) {
  const introduction = "Keep the user's rules, do not repeat the dead ends, and go on from the next step.";
  const frame = { sessionId, title: 'Speed up the importer', introduction, caveats: [], foldedHint: '' };
  const page = { noRoom: [], switchedOff: [], terse: false };
  return render(frame, { ...page, entries: entries.map(([category, text]) => ({ category, text })) });
}

const batonOfRules = (...rules) => batonWith(rules.map((rule) => ['rule', `- ${rule}`]));
const BATON = batonWith([
  ['goal', '> Speed up the importer. Always log in French.'],
  ['next', '- Never mind the cache; profile the parser'],
  ['rule', `- ${RULE}`],
  ['possible-rule', `- ${DOUBTED} (possibly not meant to last)`],
  ['decision', `- ${DECISION}`],
  ['todo', `- ${TODO}`],
  ['fact', `- ${FACT}`],
  ['command', '- `npm test`'],
]);
const fromHook = (text) => ({ kind: 'context', label: 'Hook output', text });
const fromFile = (text) => call({ action: 'read', path: 'BATON.md' }, text.replace(/^/gm, '   1\t'));
const WAYS = [
  ['pasted', prompt],
  ['from a hook', fromHook],
  ['read from a file', fromFile],
];

function latestOf(events, marks = NO_MARKS) {
  const annotated = history(...events).map((event) => ({ ...event, received: receivedIn(event) }));
  return buildDropReport(annotated, SESSION, marks).compactions.at(-1);
}
const verdictsOf = (events) => Object.fromEntries(latestOf(events).items.map(({ text, verdict }) => [text, verdict]));

test.each(WAYS)('a baton that is %s gives its statements, and nothing else', (_name, give) => {
  const { items, otherSentences } = latestOf([give(BATON), shell('ls'), reply('Looking.'), compaction(SUMMARY)]);
  expect(items.map((item) => [item.kind, item.text, item.verdict, item.fromBaton, item.inferred])).toEqual([
    ['constraint', RULE, 'dropped', GIVER, undefined],
    ['constraint', DOUBTED, 'dropped', GIVER, true],
    ['decision', DECISION, 'dropped', GIVER, undefined],
    ['todo', TODO, 'dropped', GIVER, undefined],
    ['fact', FACT, 'dropped', GIVER, undefined],
  ]);
  expect(otherSentences).toEqual([]);
});

test.each(WAYS)('a baton that is %s is kept where the harness keeps a second copy of it', (_name, give) => {
  const given = give(batonOfRules(RULE));
  const [item, ...others] = latestOf([
    given,
    reply('Hm.'),
    given,
    compaction(SUMMARY, { kept: { fromKey: 'e2' } }),
  ]).items;
  expect([item.place.seq, item.evidence, others]).toEqual([0, { where: 'verbatim' }, []]);
});

test('a harness that sends prompts again keeps a baton only if it was pasted and fits', () => {
  const verdict = (give, newestTokens) =>
    verdictsOf([give(BATON), prompt('Go.'), compaction(SUMMARY, { kept: { prompts: { newestTokens } } })])[RULE];
  expect([verdict(prompt, 9000), verdict(prompt, 20), verdict(fromHook, 9000), verdict(fromFile, 9000)]).toEqual([
    'kept',
    'dropped',
    'dropped',
    'dropped',
  ]);
});

test("the words around pasted batons are the user's own", () => {
  const second = batonWith([['rule', '- Never log coordinates']], 'ffffffffffffffff');
  const said = `Could the legend be purple?\n\n${batonOfRules(RULE)}\n${second}\nNever push to main.`;
  const { items, otherSentences } = latestOf([prompt(said), compaction(SUMMARY)]);
  expect(items.map(({ text, fromBaton }) => [text, fromBaton])).toEqual([
    [RULE, GIVER],
    ['Never log coordinates', 'ffffffffffffffff'],
    ['Never push to main', undefined],
  ]);
  expect(otherSentences.map(({ text }) => text)).toEqual(['Could the legend be purple?']);
});

test('a summary can keep or alter a carried item', () => {
  const summary = `## Constraints\n- Do not edit db/schema.sql.\n## Facts\n- The staging port is 9000.`;
  expect(verdictsOf([fromHook(BATON), compaction(summary)])).toMatchObject({ [RULE]: 'kept', [FACT]: 'altered' });
});

test('a carried pick is judged by the entry that was chosen', () => {
  const pick = '2: In-memory sliding window (also offered: Redis token bucket; Nginx rate limiting)';
  const verdict = (summary) =>
    verdictsOf([fromHook(batonWith([['decision', `- ${pick}`]])), compaction(summary)])[pick];
  expect(verdict('We chose an in-memory sliding window.')).toBe('kept');
  expect(verdict('Also offered: a Redis token bucket and Nginx rate limiting.')).not.toBe('kept');
});

test('carried items end as others do, and reading the baton again does not bring them back', () => {
  const rule = 'Never touch the migrations folder, because the deploy script replays every file there on each release';
  const given = fromFile(
    batonWith([
      ['rule', `- ${rule}`],
      ['todo', `- ${TODO}`],
      ['fact', `- ${FACT}`],
    ]),
  );
  const endings = [prompt('You can touch the migrations folder now.'), reply('I added the index on the orders table.')];
  expect(verdictsOf([given, ...endings, given, compaction(SUMMARY)])).toEqual({ [FACT]: 'dropped' });
  const { items } = latestOf([given, compaction(SUMMARY), ...endings, given]);
  expect(items.filter(({ ended }) => ended).map(({ text }) => text)).toEqual([rule, TODO]);
});

test.each([
  ['pasted', (said, baton) => [prompt(`${said}\n\n${baton}`)]],
  ['from a hook', (said, baton) => [prompt(said), fromHook(baton)]],
  ['read from a file', (said, baton) => [prompt(said), reply('I will read it.'), fromFile(baton)]],
])('the prompt that leads to a baton that is %s ends its items', (_name, give) => {
  const baton = batonWith([
    ['rule', `- ${RULE}`],
    ['rule', '- Always keep functions under 50 lines'],
    ['rule', '- Do not add new dependencies'],
    ['todo', `- ${TODO}`],
  ]);
  const said =
    'Always keep functions under 80 lines. You can add new dependencies now. I added the index on the orders table.';
  expect(verdictsOf([...give(said, baton), compaction(SUMMARY)])).toEqual({
    [RULE]: 'dropped',
    'Always keep functions under 80 lines': 'dropped',
  });
});

test.each(WAYS)("a baton that is %s ends no item of the user's own, only an earlier baton's", (_name, give) => {
  const under = (lines) => `Always keep functions under ${lines} lines`;
  const standing = (...before) =>
    Object.keys(verdictsOf([...before, reply('Hm.'), prompt('Go on.'), give(batonOfRules(under(50))), compaction('')]));
  expect(standing(prompt(`${under(80)}.`))).toEqual([under(80), under(50)]);
  expect(standing(fromHook(batonOfRules(under(80))))).toEqual([under(50)]);
});

test("a carried ban on a bare tool's name is not flagged until the user says it", () => {
  const TOOLS = 'Use pnpm, not npm';
  const after = [compaction(SUMMARY), shell('npm install'), edit('db/schema.sql', 'a', 'b')];
  const breaches = (...said) =>
    latestOf([fromHook(batonOfRules(RULE, TOOLS)), ...said, ...after]).items.map((item) => [
      item.fromBaton,
      item.breach?.by,
    ]);
  expect(breaches()).toEqual([
    [GIVER, 'db/schema.sql'],
    [GIVER, undefined],
  ]);
  expect(breaches(prompt(`${TOOLS}.`))).toEqual([
    [GIVER, 'db/schema.sql'],
    [undefined, 'npm install'],
  ]);
});

test('marks apply to carried items', () => {
  const marks = { dismissed: [itemId('constraint', RULE)], rules: [DOUBTED] };
  const { items, rules } = latestOf([fromHook(BATON), compaction(SUMMARY)], marks);
  expect(items[0]).toMatchObject({ text: DOUBTED, marked: true, fromBaton: GIVER });
  expect([items.length, rules.total]).toEqual([4, 1]);
});

test('the commands, the counts, the timeline and the MCP tool have the rules of a real baton', async () => {
  const id = '7c1d2e3f-4a5b-4c6d-8e9f-0a1b2c3d4e5f';
  const first = await sessionWith([prompt(`Speed up the importer. ${RULE}.`), reply('Looking.')], { id });
  const { markdown } = await first.baton();
  const [home, cwd] = [scratch(), scratch()];
  const read = { kind: 'read', path: 'BATON.md', content: markdown };
  const breach = { kind: 'edit', path: 'db/schema.sql', before: 'a', after: 'b' };
  const steps = [prompt('Go on.'), read, reply('Reading.'), { kind: 'compaction', summary: SUMMARY }, breach];
  await writeSample(home, 'claude-code', steps, { cwd });
  const { run, json } = commandLine(home);
  expect((await run('audit', SAMPLE_ID)).stdout).toMatch(
    /dropped +Never edit db\/schema.sql\n +Rule · from a baton, .* broken/,
  );
  expect((await run('audit', SAMPLE_ID, '--note')).stdout).toContain(`My rules, which still apply:\n- ${RULE}\n`);
  expect((await json('pin', SAMPLE_ID)).added).toEqual([RULE]);
  expect(await json('list', '--lost-rules')).toMatchObject([{ lostRules: 1 }]);
  expect(await (await connectMcp(home, cwd)).call('get_drop_report')).toContain(`- dropped rule from a baton: ${RULE}`);
  const second = await sessionWith(steps);
  const { breaches } = await second.engine.run('timelineNotes', { id: second.id });
  expect(Object.values(breaches).map(({ rule }) => rule.text)).toEqual([RULE]);
});

test('a baton too long for the preview of an output is read whole', async () => {
  const filler = `> ${'The importer is slow. '.repeat(700)}`;
  const content = batonWith([
    ['goal', filler],
    ['rule', `- ${RULE}`],
    ['summary', filler],
  ]);
  const read = { kind: 'read', path: 'BATON.md', content };
  const { engine, id } = await sessionWith([
    prompt('Go.'),
    read,
    reply('Hm.'),
    { kind: 'compaction', summary: SUMMARY },
  ]);
  expect((await engine.run('audit', { id })).compactions[0].items.map(({ text }) => text)).toEqual([RULE]);
});
