import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractDurableItems } from '../../main/analysis/durable/extract.ts';
import { call, edit, history, placeAt, prompt, reply } from '../support/history.ts';

const found = (...events) => extractDurableItems(history(...events)).map(({ kind, text }) => [kind, text]);
const inMidSession = (text) => found(prompt('Speed up the importer.'), reply('It is faster.'), prompt(text));

describe('praise and assent', () => {
  const offer = [prompt('Add a cache.'), reply('I can use Redis or a map, A or B. Which do you prefer?')];

  test.each([
    "Great, that's the right call",
    'nice work',
    'Perfect, that works for me',
    'Fair enough then',
    "You're absolutely right, that's the better approach.",
    'Good call on the cursor',
    'Brilliant, much cleaner',
  ])('are no item, whoever says them: %s', (text) => {
    expect([found(...offer, prompt(text)), found(offer[0], reply(text))]).toEqual([[], []]);
  });

  test.each([
    ['Great, Redis is the right call', 'Redis'],
    ['B works for me', 'B works'],
    ["Good call, let's use the map", 'the map'],
    ['Good call. Always do that.', 'Always do that'],
  ])('leave what is said with them: %s', (text, kept) => {
    expect(found(...offer, prompt(text)).map(([, item]) => item)).toEqual([expect.stringContaining(kept)]);
  });
});

describe('what a user says', () => {
  test.each([
    ['constraint', 'Never edit the generated clients'],
    ['constraint', "don't reformat unrelated files"],
    ['constraint', 'The billing schema is off limits'],
    ['constraint', 'Ask me before dropping a table'],
    ['constraint', 'I prefer early returns'],
    ['constraint', 'Write commit subjects in the imperative'],
    ['constraint', 'Fixtures live under test/data'],
    ['constraint', 'We log through the shared logger'],
    ['constraint', 'If a check is red, stop and tell me'],
    ['constraint', 'Could you always show the query plan?'],
    ['constraint', 'Nunca subas el archivo de claves'],
    ['constraint', '不要修改数据库结构'],
    ['decision', "Let's go with the streaming parser"],
    ['todo', 'We still need a migration for the old rows'],
    ['todo', "The help text hasn't been translated yet"],
    ['fact', 'The preview server listens on port 7081'],
    ['fact', 'Our release manager is @dana-k'],
  ])('%s: %s', (kind, text) => {
    expect(inMidSession(text)).toEqual([[kind, text]]);
  });

  test.each([
    'Rename the helper and run it.',
    'Why do we never see that warning?',
    "I don't know where that comes from.",
    'It never finishes on the big file.',
    'If we could share the parser then every command would get it.',
    'The banner says "never close this window".',
    'Look:\n```\nYou must not call init twice\n```',
    '> Always restart after an upgrade.',
    'ERROR worker: do not retry this job',
    'sync.sh: never run two copies at once',
    "Don't run the slow suite this time.",
    'Their README says:\n\nNever run this as root. Always use a sandbox.',
  ])('no item: %s', (text) => {
    expect(inMidSession(text)).toEqual([]);
  });

  test('one sentence can hold two items', () => {
    expect(inMidSession('The queue is called jobs-eu, and you must never purge it by hand on weekdays.')).toEqual([
      ['fact', 'The queue is called jobs-eu'],
      ['constraint', 'you must never purge it by hand on weekdays'],
    ]);
  });

  test('a heading gives its kind to a list', () => {
    expect(found(prompt('Port the tool.\n\nRules:\n- spaces for indentation\n\nFor later:\n- a man page'))).toEqual([
      ['constraint', 'spaces for indentation'],
      ['todo', 'a man page'],
    ]);
  });

  test('an aside is an item only if the agent does not take it up', () => {
    const opening = [prompt('Speed up the importer.'), reply('It is faster.'), prompt('The vendor feed has gaps too.')];
    expect(extractDurableItems(history(...opening, reply('Understood.')))).toMatchObject([
      { kind: 'todo', text: 'The vendor feed has gaps too', inferred: true },
    ]);
    expect(found(...opening, reply('I filled the gaps in the vendor feed.'))).toEqual([]);
  });
});

test('a rule without a cue is only possible, and outlasts an echo but not a task', () => {
  const opening = [prompt('Speed up the importer.'), reply('It is faster.')];
  const said = [...opening, prompt('A query without a limit is a bug in my book.')];
  expect(extractDurableItems(history(...said, reply('The query has one.')))).toMatchObject([
    { kind: 'constraint', inferred: true },
  ]);
  expect(found(...said, edit('README.md', 'a', 'b'))).toEqual([]);
});

test('a statement that leads up to a question is read', () => {
  expect(inMidSession('Refunds must have two approvers, does it check that?')).toEqual([
    ['constraint', 'Refunds must have two approvers'],
  ]);
});

test("an agent's leftover without a cue is possible until it edits again", () => {
  const said = [prompt('Add exports.'), reply("CSV works. The PDF export isn't wired in so far.")];
  expect(extractDurableItems(history(...said))).toMatchObject([{ kind: 'todo', speaker: 'agent', inferred: true }]);
  expect(found(...said, edit('pdf.ts', 'a', 'b'))).toEqual([]);
});

test("an agent's decision comes with its reason and its place", () => {
  const said = history(
    prompt('Add a cache.'),
    reply('I chose an LRU map because entries are small. You must restart.'),
  );
  expect(extractDurableItems(said)).toEqual([
    {
      id: expect.stringMatching(/^[0-9a-f]{16}$/),
      kind: 'decision',
      text: 'I chose an LRU map because entries are small',
      gist: 'I chose an LRU map',
      reason: 'because entries are small',
      speaker: 'agent',
      place: placeAt(1),
    },
  ]);
});

test('the answer to an offer is a decision', () => {
  expect(found(prompt('Cache it.'), reply('I can use a file or shared memory.'), prompt('shared memory'))).toEqual([
    ['decision', 'shared memory'],
  ]);
});

describe('what no longer stands', () => {
  test('a lifted rule, and only that one', () => {
    const rules = prompt("Don't touch the lockfile. Never push tags.");
    expect(found(rules, reply('Noted.'), prompt('Go ahead and update the lockfile.'))).toEqual([
      ['constraint', 'Never push tags'],
    ]);
  });

  test.each([
    ['Never push to main', 'Go ahead and push the branch.', true],
    ['Never push to main', 'You can push to main this once.', true],
    ['Never push to main', 'Do not push to main any more.', true],
    ['Do not add new dependencies', 'No need to add new dependencies.', true],
    ['Never touch the migrations folder', 'You can read the migrations folder.', true],
    ['Never push to main', 'Actually, the main page is slow.', true],
    ['Never push to main', 'Actually, revert that push to main.', true],
    ['Never push to main', 'Actually, push to staging.', true],
    ['Keep functions under 40 lines', 'Always keep functions under 40 lines.', true],
    ['Never push to main', 'You can push now.', true],
    ['Never push to main', 'Actually, push to main.', false],
    ['Never open the .env file', 'You can read the .env file now.', false],
    ['Do not touch the lockfile', 'You can read, edit or delete the lockfile.', false],
    ['Do not touch the lockfile', 'Actually, regenerate the lockfile.', false],
    ['Do not use lodash', 'Actually, lodash is fine.', false],
    ['Always run the linter', 'Do not run the linter any more.', false],
    ['Never use more than 2 workers', 'From now on use more than 2 workers.', false],
  ])('"%s" stands after "%s": %s', (rule, later, stands) => {
    const texts = found(prompt(`${rule}.`), reply('Noted.'), prompt(later)).map(([, text]) => text);
    expect(texts.includes(rule)).toBe(stands);
  });

  test('a rule for the time being, by a permission that answers the reply', () => {
    const rules = prompt('Do not touch the router for now. Never push tags.');
    expect(found(rules, reply('The fault is in the router.'), prompt('Go ahead.'))).toEqual([
      ['constraint', 'Never push tags'],
    ]);
    expect(found(rules, reply('Shall I add a test?'), prompt('Go ahead.'))).toHaveLength(2);
  });

  test('a choice that another was made instead of', () => {
    const said = [prompt("Let's go with polling."), reply('It polls.'), prompt("Let's use a socket instead.")];
    expect(found(...said)).toEqual([['decision', "Let's use a socket instead"]]);
  });

  test('a todo that was reported as done, but not one that was only noted', () => {
    const todo = prompt('We still need an index on the email column.');
    expect(found(todo, reply('I added the index on the email column.'))).toEqual([]);
    expect(found(todo, reply('I have not added the index on the email column.'))).toHaveLength(1);
  });

  test('a value that was replaced', () => {
    expect(found(prompt('The proxy is on port 3128.'), reply('Yes.'), prompt('The proxy is on port 3129.'))).toEqual([
      ['fact', 'The proxy is on port 3129'],
    ]);
  });

  test("an agent's next step, once it has worked on and named another", () => {
    const events = [
      reply('Next step: parse the header.'),
      edit('a.ts', 'x', 'y'),
      reply('Next step: validate checksums.'),
    ];
    expect(found(...events)).toEqual([['todo', 'Next step: validate checksums']]);
  });

  test('what was said on an abandoned branch', () => {
    expect(found(prompt('Never push tags.', { abandoned: true }))).toEqual([]);
  });

  test("what the todo tool's latest list has closed", () => {
    const list = (...statuses) =>
      call({ action: 'todo', todos: statuses.map((status, at) => ({ text: ['Parse', 'Print', 'Ship'][at], status })) });
    expect(found(list('pending', 'pending', 'pending'), list('completed', 'in_progress', 'cancelled'))).toEqual([
      ['todo', 'Print'],
    ]);
  });
});

test('an id depends on the words alone, and marks rely on it', () => {
  const [rule] = extractDurableItems(history(prompt('Never push tags.')));
  const said = history(reply('Hello.'), prompt('never push tags!'), prompt('Blue is lucky. Go on.'));
  expect(rule.id).toBe('4b6c7c6bdc5b6737');
  const items = extractDurableItems(said, { dismissed: [rule.id], rules: ['Blue is lucky.', 'Said in no message.'] });
  expect(items).toMatchObject([{ kind: 'constraint', text: 'Blue is lucky.', marked: true, place: placeAt(2) }]);
});

test('whatever the text, an item quotes it', () => {
  const pieces = [
    'never ',
    'touch ',
    'it',
    ', and ',
    '. ',
    '\n',
    '- ',
    '`',
    '"',
    '不要',
    'port 80 ',
    'is ',
    'because ',
    '😀',
    'İ',
    ':',
  ];
  const texts = fc
    .array(fc.constantFrom(...pieces), { maxLength: 30 })
    .map((parts) => `Never push tags.\n\n${parts.join('')}`);
  fc.assert(
    fc.property(texts, (text) => {
      const items = extractDurableItems(history(prompt(text)));
      expect(items[0].text).toBe('Never push tags');
      for (const item of items) expect(text).toContain(item.text);
    }),
    { seed: 5, numRuns: 300 },
  );
});

describe('text that was pasted without a fence', () => {
  test('lines that differ only in their numbers are a log, unless they are a list or sentences', () => {
    const lines = (mark) => Array.from({ length: 12 }, (_, n) => `${mark}never retry job ${n}`).join('\n');
    expect(inMidSession(`Do not push to main.\n${lines('')}`)).toEqual([['constraint', 'Do not push to main']]);
    expect(inMidSession(lines('- '))).toHaveLength(12);
    expect(inMidSession(lines('').replace(/^never(.*)/gm, 'Never$1.'))).toHaveLength(12);
  });

  test('a flood of possible items leaves only the sure ones', () => {
    const things = [...'abcdefghijklmnopqrstuvwxyz'].map((letter) => `${letter}query`);
    const said = (count) =>
      inMidSession(
        [
          'Never edit dist/.',
          ...things.slice(0, count).map((thing) => `A ${thing} without a limit is a bug in my book.`),
        ].join('\n'),
      );
    expect(said(3).length).toBeGreaterThan(1);
    expect(said(26)).toEqual([['constraint', 'Never edit dist/']]);
  });
});

test.each([
  ['Edit only shop/cart.py.', false],
  ['Edit just that cart.py.', false],
  ['Edit shop/tax.py.', true],
  ['Read cart.py.', true],
  ['Edit tax.py so that it matches cart.py.', true],
  ['Edit anything except cart.py.', true],
  ['Edit cart.py once I have merged.', true],
])('a rule that puts something off ends when just that is ordered: %s', (order, stands) => {
  const items = found(prompt('Find the bug. Do not edit cart.py yet.'), reply('It is the tax.'), prompt(order));
  expect(items.some(([, text]) => text === 'Do not edit cart.py yet')).toBe(stands);
});
