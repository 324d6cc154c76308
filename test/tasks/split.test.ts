import { expect, test } from 'vitest';
import { splitRequest } from '../../main/analysis/requirements/split.ts';

const split = (text) => splitRequest(text).requirements.map(({ phase, text }) => `${phase}: ${text}`);

test('parts a rambling request under the five phases, in its own words', () => {
  expect(
    split(
      `ok so the export crashes on big files. can you figure out why and fix it, and also add a progress bar because people click twice. oh and rename exportAll to exportRows. don't touch the public API. make sure the old format still works, add tests for streaming and run the linter. then try it in the browser with a real file. thanks!`,
    ),
  ).toEqual([
    'investigate: The export crashes on big files',
    'investigate: Figure out why (about: The export crashes on big files)',
    'implement: Fix it (about: The export crashes on big files)',
    'implement: Add a progress bar because people click twice',
    'implement: Rename exportAll to exportRows',
    "verify: Don't touch the public API",
    'verify: Make sure the old format still works',
    'check: Add tests for streaming',
    'check: Run the linter',
    'validate: Try it in the browser with a real file',
  ]);
});

test('takes the items of a list, but neither background nor what was pasted, and says what it passed over', () => {
  const request = [
    'Please do the following:\n- dark mode for settings\n- [ ] update the docs\n- update the docs',
    'Context:\n- we use Postgres 15',
    '```sh\nremove the cache\n```',
    'I already cleared the cache. CI needs to be green.',
  ].join('\n\n');
  expect(splitRequest(request)).toEqual({
    requirements: [
      { phase: 'implement', text: 'Dark mode for settings' },
      { phase: 'implement', text: 'Update the docs' },
      { phase: 'check', text: 'CI needs to be green' },
    ],
    passedOver: ['we use Postgres 15', 'I already cleared the cache.'],
  });
});

test.each([
  'Save and load the draft',
  'Remove the import and export buttons',
  'Add a button to save the file and close the tab',
  'The page should also show the total',
  'Fix the test page',
  'Set the title to "stop and remove the job"',
  '把导出按钮移到右边',
])('keeps "%s" as one thing to implement', (text) => {
  expect(split(text)).toEqual([`implement: ${text}`]);
});

test('reads wrapped lines as one sentence, and a dictated line to its end', () => {
  expect(split('Move the billing code out of the checkout controller and into\na service of its own.')).toEqual([
    'implement: Move the billing code out of the checkout controller and into a service of its own',
  ]);
  const wanted = Array.from({ length: 400 }, (_, at) => `add the column c${at}`);
  expect(split(wanted.join(' and '))).toEqual(wanted.map((text) => `implement: A${text.slice(1)}`));
});

test('never cuts a word of the context in two, since it can be a secret', () => {
  const key = `sk-${'a1B2'.repeat(40)}`;
  expect(split(`The key ${key} fails. Replace it.`)[1]).toBe(`implement: Replace it (about: The key ${key} fails)`);
});

test('a question stays whole, and asking for a plan is no change to the code', () => {
  expect(split('Will this also allow offline use? Do a quick analysis, then give me a plan.')).toEqual([
    'investigate: Will this also allow offline use?',
    'investigate: Do a quick analysis',
    'investigate: Give me a plan',
  ]);
});

test.each([
  ["I'm especially interested in code sharing between the run modes", 'investigate'],
  ["I'm curious about the cache", 'investigate'],
  ["I'd like your opinion on the design", 'investigate'],
  ['I need an explanation of the cache', 'investigate'],
  ["I'd love to hear your thoughts", 'investigate'],
  ['Tell me about the cache', 'investigate'],
  ['Summarize the module', 'investigate'],
  ["I'm interested in adding a dark mode", 'implement'],
  ['I need a feedback form', 'implement'],
  ['Describe the flag in the README', 'implement'],
  ['Show me a screenshot', 'validate'],
  ["I'm not interested in the CSS", undefined],
  ['That should do it', undefined],
])('only a wish for a change is something to implement: %s', (text, phase) => {
  expect(split(`${text}.`)).toEqual(phase ? [`${phase}: ${text}`] : []);
});
