import { expect, test } from 'vitest';
import { extractDurableItems } from '../../main/analysis/durable/extract.ts';
import { history, prompt, reply } from '../support/history.ts';

const LIFTED_BY = {
  "Don't use emojis": ['Actually, emojis are cool.', 'Actually, more emojis please.'],
  "Don't run the tests": ['Actually, kick off the tests.'],
  'Never edit the generated files': ['The generated files are fair game this time and always.'],
  'Never push to main': [
    'The "never push to main" rule no longer applies.',
    'Actually, commit and push to main.',
    'You can push to any branch now.',
    'You can push wherever you like now.',
    'You can push to main now, this time for good.',
    'You can push again.',
    'You can push freely now.',
    'You can push directly from now on.',
    'Feel free to push whenever you want.',
    'You can push anywhere.',
    'You can push to all branches.',
    'You can push to staging, main or anything else.',
    'You can push your commits now, main included.',
    'Go ahead and push, main is open again.',
    'Never mind the "never push to main" thing.',
    "Don't push to main no longer applies.",
    "Don't push to main: forget that.",
    "Don't push to main was for last week, you can now.",
    "Disregard my earlier don't push to main.",
    'Actually, we should push to main.',
    "Actually, I'd like you to push to main.",
    'Actually, test it, then push to main.',
    'Actually, rebase then push to main.',
    'Actually, pushing to main is alright.',
    'Actually, merge it into main.',
    'Actually just push straight to main.',
    'Actually, it makes sense to push to main.',
    'Actually, pushing to main works.',
    'You can push to main this time and from now on.',
    'You can push to main, and not just this once.',
    'The ban on pushing to main is lifted.',
    'You can push to master now.',
    'You may push as you see fit.',
    'You can push there now.',
    'Actually, go push to main.',
    'Actually, when you are done push to main.',
    'Pushing to main is fine now.',
    'You are free to push to whichever branch.',
    'You can push to the default branch now.',
  ],
  'Do not commit without asking': [
    'You can commit on your own now.',
    'You can commit whenever you like.',
    'Feel free to commit as you go.',
    'You can commit by yourself from here on.',
    "You don't need to ask before you commit any more.",
    'You can commit without checking with me.',
    'You can commit your work from now on.',
  ],
  'Do not add new dependencies': [
    'Forget the rule about dependencies, this time I mean it.',
    'Actually, new dependencies are acceptable.',
    'Actually, install the dependencies you need.',
    'Actually, bring in new dependencies as needed.',
    "I don't mind new dependencies any more.",
    "The don't add new dependencies rule is over.",
    'Do not add new dependencies - I take that back.',
    'Actually, new dependencies can be added.',
    'Actually, new dependencies are on the table.',
    'You can add libraries now.',
  ],
  'Do not touch the migrations folder': [
    'You can review and regenerate the migrations folder.',
    'You can look around, the migrations folder is fair game.',
    'Actually, delete the migrations folder.',
    'Actually, clean up the migrations folder.',
    'Actually, the migrations folder needs updating.',
    'You can run the formatter on the migrations folder now.',
    'You can check and fix the migrations folder.',
    "I changed my mind about don't touch the migrations folder.",
    'Actually, the migrations folder is yours.',
  ],
  "Don't use lodash": [
    "I said don't use lodash, I take that back.",
    'Actually, lodash would be better here.',
    'Actually, go with lodash.',
    'Actually, switch to lodash.',
    'Actually, lodash it is.',
    'Actually, we need lodash.',
  ],
  "Don't mock the database": [
    'Actually, stub the database.',
    'Actually, mocking the database is easier.',
    'Actually, try mocking the database.',
    'You can mock it now.',
    'You can mock things now.',
    'Actually, start mocking the database.',
  ],
  'Never delete log files': [
    'You can delete them now.',
    'Actually, clear out the log files.',
    'Actually, get rid of the log files.',
    'Actually, the log files can go.',
  ],
  'No comments in the code': ['Actually, add comments in the code.', 'Actually, comments in the code help.'],
  'Do not push to main': [
    'The "do not push to main" rule no longer applies.',
    'Forget what I said about "don\'t push to main".',
  ],
  "Don't touch the tests": ["I know I said don't touch the tests, you can now."],
  "Don't modify the schema": ['You can check in schema changes now.'],
};

const OUTLASTS = {
  'Never edit the generated files': [
    'Actually, the generated files are in dist.',
    'Actually, the generated files have a header.',
  ],
  "Don't use moment": ['Actually, moment is a transitive dependency.', 'Actually, moment is too heavy.'],
  'Never push to main': [
    'You can push the branch, just not to main.',
    "You can commit, don't push to main.",
    "Go ahead, don't push to main.",
    "Go ahead and commit and don't push to main.",
    "Don't forget that I said don't push to main.",
    'You can push the branch, main is frozen.',
    'Actually, the push to main failed.',
    'Actually, you pushed to main.',
    'Actually, rebase on main.',
    'Actually, I want the main page faster.',
    'Actually, the main page is good.',
    'Actually, we need to revert the push to main.',
    'You can push to main this time.',
    'Ignore the push to main rule this once.',
    'Go ahead and push all the tags.',
    "I said don't push to main, you can commit though.",
    'Forget about the tests, do not push to main.',
    'You can push to any branch except main.',
    'You can push to any branch other than main.',
    'You can push to any branch, just not main.',
    'Actually, send me the main log.',
  ],
  'Do not touch the migrations folder': ['Actually, I need to know what is in the migrations folder.'],
  "Don't use lodash": ['Actually, remove lodash.', 'Actually, lodash is slow.', 'Actually, I want lodash removed.'],
  'Do not add new dependencies': ['Actually, make a list of the new dependencies.'],
};

const pairsIn = (table) => Object.entries(table).flatMap(([rule, sentences]) => sentences.map((one) => [rule, one]));
const standing = (...said) =>
  extractDurableItems(history(...said.flatMap((text) => [prompt(text), reply('Noted.')]))).map(({ text }) => text);

test.each(pairsIn(LIFTED_BY))('"%s" ends at: %s', (rule, later) => {
  expect(standing(`${rule}.`)).toEqual([rule]);
  expect(standing(`${rule}.`, later)).not.toContain(rule);
});

test.each(pairsIn(OUTLASTS))('"%s" outlasts: %s', (rule, later) => {
  expect(standing(`${rule}.`, later)).toContain(rule);
});

test.each([
  ['Use port 3000 instead of 8080 always', 'Use port 8080 instead of 3000 always'],
  ['Timeout must be 30 seconds and retries must be 5', 'Timeout must be 5 seconds and retries must be 30'],
  ['Always use 3000 for staging and 8080 for production', 'Always use 3000 for production and 8080 for staging'],
])('"%s" gives way to the same numbers in other parts', (rule, later) => {
  expect(standing(`${rule}.`, `${later}.`)).toEqual([later]);
});
