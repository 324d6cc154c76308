import { expect, test } from 'vitest';
import { buildDropReport } from '../../main/analysis/drops/report.ts';
import { extractDurableItems } from '../../main/analysis/durable/extract.ts';
import { prompt, reply, section } from '../support/baton.ts';
import { batonOf, change } from '../support/baton-of-events.ts';
import { compaction, history, SESSION } from '../support/history.ts';

const ASK = prompt('Add a rate limiter to the API.');
const WAYS = 'There are two ways:\n\n1. Redis token bucket\n2. In-memory sliding window\n\nWhich do you prefer?';
const ADMIN = 'Should I also apply it to the admin routes?';
const EDIT = change('api.js', 'serve(app)', 'serve(limit(app))');
const SECOND = 'In-memory sliding window (also offered: Redis token bucket)';

async function answered(question, answer) {
  const { markdown } = await batonOf([ASK, reply(question), prompt(answer), EDIT, reply('That is in.')]);
  const [decisions, facts, goal] = ['Decisions', 'Facts', 'The request in hand'].map((name) => section(markdown, name));
  return { decisions, facts, goal };
}

test.each([
  [WAYS, '2', `2: ${SECOND}`],
  [WAYS, 'Option 2.', `Option 2: ${SECOND}`],
  [WAYS, "ok, let's go with the second one", `ok, let's go with the second one: ${SECOND}`],
  [WAYS, '1 and 2', '1 and 2: Redis token bucket; In-memory sliding window'],
  ['Which one? 1. Redis token bucket 2. In-memory sliding window', '#2', `#2: ${SECOND}`],
  ['I see two ways:\n- Redis token bucket\n- In-memory sliding window', 'the latter', `the latter: ${SECOND}`],
  [
    '**Option A: Redis token bucket**\n1. Add a client\n2. Count\n\n**Option B: In-memory sliding window**\n1. Count\n\nWhich?',
    'b',
    `b: ${SECOND}`,
  ],
  [
    'Should I count by address or by key?',
    'the former',
    'Asked "Should I count by address or by key?", the user said: the former',
  ],
  [ADMIN, 'yes', `Asked "${ADMIN}", the user said: yes`],
  [`It works. ${ADMIN}`, 'Nope.', `Asked "${ADMIN}", the user said: Nope.`],
  [`${ADMIN} It is two lines.`, 'sure, go ahead', `Asked "${ADMIN}", the user said: sure, go ahead`],
  [
    'The old throttle can go. Shall I do that?',
    'y',
    'Asked "The old throttle can go. Shall I do that?", the user said: y',
  ],
  [
    'My plan:\n1. Add a counter\n2. Retry on failure\n\nHow many retries do you want?',
    '2',
    'Asked "How many retries do you want?", the user said: 2',
  ],
  [
    'My plan:\n1. Count\n2. Block\n\nWhat window do you want, in minutes?',
    '1',
    'Asked "What window do you want, in minutes?", the user said: 1',
  ],
])('a short answer comes with what it answers, and is no new request: %j, %s', async (question, answer, told) => {
  expect(await answered(question, answer)).toEqual({ decisions: [`- ${told}`], facts: [], goal: [`> ${ASK.text}`] });
});

test.each([
  ['Is Redis running in production?', 'no'],
  ['Which port does Redis listen on?', '6380'],
])('an answer that tells how things are is a fact: %s', async (question, answer) => {
  expect(await answered(question, answer)).toMatchObject({
    decisions: [],
    facts: [`- Asked "${question}", the user said: ${answer}`],
  });
});

const DID = 'I did the following:\n1. Added an index\n2. Dropped the legacy table\n3. Removed the cache\n\n';

test.each([
  [`${DID}Should the pool have 2 or 4 connections?`, '2'],
  [`${DID}Which Node version do you run?`, '2'],
  [`${DID}What do you think?`, '2'],
  [`${DID}Which do you want first, tests, docs?`, 'the former'],
  [`${DID}There are two stores, Redis and memory. Which one do you want?`, 'the second one'],
  ['Done:\n- Added an index\n- Removed the cache\n\nShould I run the migration or the tests first?', 'the latter'],
  ['Two options:\n1. Added an index\n2. Removed the cache\n\nOn a scale of 1 to 5, how urgent is it?', '2'],
  ['Ways I sped it up:\n- Added an index\n- Removed the cache\n\nPick a retry count.', '2'],
])('an answer is not tied to a list that was not asked about: %j, %s', async (question, answer) => {
  const { decisions, facts } = await answered(question, answer);
  expect([...decisions, ...facts].join('\n')).not.toMatch(/Added|Dropped|Removed/);
});

test.each([
  [DID, 'Which one should I revert?', 'Dropped the legacy table'],
  ['Two options:\n1. Redis\n2. Memcached\n\n', 'Which should I rule out?', 'Memcached'],
])('an entry that is picked for some purpose keeps the question: %j, %s', async (list, question, entry) => {
  const { decisions } = await answered(list + question, '2');
  expect(decisions).toEqual([`- Asked "${question}", the user said: 2 (${entry})`]);
});

test('after more work a pick still answers the list, and a yes is tied to no question', async () => {
  const after = async (question, answer) => {
    const { markdown } = await batonOf([ASK, reply(question), EDIT, prompt(answer)]);
    return [section(markdown, 'Decisions'), section(markdown, 'The request in hand')];
  };
  expect(await after(WAYS, 'the second one')).toEqual([[`- the second one: ${SECOND}`], [`> ${ASK.text}`]]);
  expect(await after(ADMIN, 'yes')).toEqual([[], [`> ${ASK.text}`]]);
});

test('a pick keeps what is said after it', async () => {
  const { markdown } = await batonOf([ASK, reply(WAYS), prompt('2, but never block health checks.'), EDIT]);
  expect(section(markdown, 'Decisions')).toEqual([`- 2: ${SECOND}`]);
  expect(section(markdown, "The user's rules")).toEqual([expect.stringContaining('never block health checks')]);
});

test.each([
  [WAYS, '2 tests fail'],
  [WAYS, 'what is a token bucket?'],
  [WAYS, '1. add tests\n2. add docs'],
  [WAYS, 'run the tests'],
  [WAYS, 'First, run the tests'],
  [WAYS, '2 - too risky for us'],
  ['I did this:\n1. Added a counter\n2. Wrote tests', '2'],
  ['The limiter is in.', 'yes'],
  ['Is Redis running in production?', 'ok'],
  ['Done. Anything else?', 'no'],
  ['What would you like to do next?', 'dark mode'],
  [ADMIN, 'no idea'],
  ['The limiter is in. Which port does Redis listen on?', 'very impressive'],
  ['Which database do you use?', '/clear'],
])('no answer is made up: %j, %j', async (question, answer) => {
  const { decisions, facts } = await answered(question, answer);
  expect([...decisions, ...facts].join('\n')).not.toMatch(/Asked|offered/);
});

test('an answer is the next step until the agent has reported on it', async () => {
  const next = async (...events) => section((await batonOf([ASK, ...events])).markdown, 'Next step');
  const yes = [reply(ADMIN), prompt('yes')];
  expect(await next(reply(WAYS), prompt('2'))).toEqual([
    "- Go on from the user's last answer. The user chose: In-memory sliding window",
  ]);
  expect(await next(...yes)).toEqual([`- Go on from the user's last answer. Asked "${ADMIN}", the user said: yes`]);
  expect(await next(...yes, EDIT)).toEqual([expect.stringContaining('check how far the agent got')]);
  expect(await next(...yes, EDIT, reply('Applied.'))).toEqual([expect.stringContaining('None was stated')]);
});

test('an answer that was dismissed as an item does not come back with its question', async () => {
  const events = [ASK, reply('Should I use a file or shared memory?'), prompt('shared memory')];
  const marks = { dismissed: extractDurableItems(history(...events)).map(({ id }) => id), rules: [] };
  expect((await batonOf(events)).markdown).toContain('the user said: shared memory');
  expect((await batonOf(events, {}, { marks })).markdown).not.toContain('the user said');
});

test('a received baton carries the answers on', async () => {
  const events = [ASK, reply(WAYS), prompt('2'), EDIT, reply(ADMIN), prompt('yes')];
  const first = (await batonOf(events, {}, { id: 'ffffffffffffffff' })).markdown;
  const second = (await batonOf([prompt(first), EDIT, reply('Applied.')])).markdown;
  expect(section(second, 'Decisions')).toEqual([`- 2: ${SECOND}`, `- Asked "${ADMIN}", the user said: yes`]);
});

test.each([
  ['Decided on an in-memory sliding window.', 'kept'],
  ['A rate limiter is being added.', 'dropped'],
])('the drop report judges the option that was picked: %s', (summary, verdict) => {
  const [{ items }] = buildDropReport(history(ASK, reply(WAYS), prompt('2'), compaction(summary)), SESSION).compactions;
  expect(items).toMatchObject([{ kind: 'decision', text: `2: ${SECOND}`, verdict }]);
});
