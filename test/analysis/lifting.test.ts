import { readFileSync } from 'node:fs';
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

// "You can…" and "go ahead and…" are said all day, and seldom about a rule.
const OUTLASTS_LEAVE = {
  'Never push to main': [
    'Why did you think you can push to main.',
    "Don't assume you can push to main.",
    'I never said you can push to main.',
    'Only Alice is allowed to push to main.',
    'You are not allowed to push to main.',
    'You are no longer allowed to push to main.',
    'You can push to any feature branch.',
    'Feel free to push whatever you have to the feature branch.',
    'You can push everything to the staging branch.',
    'You can push all commits to my fork.',
    'Go ahead and push both commits to the feature branch.',
    'Go ahead and rebase on main.',
    'You can pull from main.',
    'Go ahead and open a PR against main.',
    'Go ahead and merge main into the branch.',
    'Actually, main is fine, the bug is in the branch.',
    'You can push now.',
    'Go ahead and push it.',
    'Go ahead and merge main into your branch.',
    'It is no longer fine to push to main.',
  ],
  'Never edit the migrations': [
    'Actually the migrations are fine.',
    'You can run the migrations now.',
    'Go ahead and apply the migrations.',
  ],
  'Never touch src/legacy-auth.js': [
    'Actually, src/legacy-auth.js is fine, the bug is in the router.',
    'Ignore the lint warnings in src/legacy-auth.js.',
    'You can import from src/legacy-auth.js.',
    'Go ahead and edit src/auth.js.',
  ],
  'Never delete the production database': [
    'You can query the production database.',
    'Go ahead and back up the production database.',
  ],
  'Never delete user data': ['You can delete all temp files.'],
  'Never commit secrets': ['Go ahead and commit everything.', 'Go ahead and commit.', 'You can commit now.'],
  'Never commit the .env file': ['You can commit everything now.', 'Go ahead and commit the README file.'],
  'Never force push': ['Go ahead and push.'],
  'Always run the tests before committing': [
    'Go ahead and run the tests.',
    'Go ahead and commit the tests.',
    'You can run the tests now.',
    'Go ahead and run the tests and then commit.',
    'Go ahead and run the tests, then tell me.',
  ],
  'Always use pnpm': ['You can use pnpm to install zod.', 'Go ahead and install it with pnpm.'],
  'Keep functions under 50 lines': ['Keep files under 400 lines.'],
  "Don't read the .env file for now": ['You can read the file BATON.md for context.'],
  'Do not commit without asking': ['Go ahead and commit.', 'You can commit now.'],
  'Always ask before deleting files': ['Go ahead and delete the files.'],
  "Don't use lodash": ['Go ahead and remove lodash.'],
  "Don't edit package.json": ['You can use the scripts in package.json.'],
  'Never drop tables': ['Go ahead and create the tables.'],
  'Never log passwords': ['You can hash the passwords now.', 'You can log errors.'],
  'Never deploy to production': ['Go ahead and deploy to staging.', 'You can check the production logs.'],
  "Don't run the e2e tests": ['Go ahead and run the unit tests.', 'Go ahead and fix the e2e tests.'],
  'Do not modify the test files': ['You can modify the source files.'],
  'Never delete log files': ['You can delete the temp files.'],
  'Never commit directly to main': ['Go ahead and commit to the branch.'],
  "Don't write to the production database": [
    'You can write to the staging database.',
    'You can read from the production database.',
  ],
  'Never skip the tests': ['Go ahead and run the tests.'],
  "Don't restart the server": ['Go ahead and deploy the server docs.'],
  'Always add type hints': ['Go ahead and fix the type hints.', 'Go ahead and add type hints to the parser too.'],
  'Always run the linter': ['Go ahead and run the linter.'],
  'Never merge without my approval': ['Go ahead and merge.'],
  'Never touch src/legacy/auth.js': ['You can edit src/new/router.js.'],
};

// The rule's words are all there, in another part of the sentence or with another sense.
const OUTLASTS_ITS_WORDS = {
  'Never push to main': [
    'Go ahead and merge main.',
    'You can start from main.',
    'You can work on main locally.',
    'Check whether you can push to main.',
    'I doubt you can push to main.',
    'You can push to the feature branch and open a PR to main.',
  ],
  "Don't use lodash": [
    'You can use ramda instead of lodash.',
    'You can uninstall lodash.',
    'Go ahead and replace lodash with native code.',
  ],
  'Never commit secrets': ['You can commit it.', 'You can commit again.'],
  'Never run migrations on production': [
    'You can run migrations on staging.',
    'You can run the tests on production.',
    'Go ahead and run the migrations locally.',
  ],
  "Don't modify the database schema": [
    'You can print the database schema.',
    'You can generate types from the database schema.',
  ],
  'Never delete the backups': ['You can delete the logs next to the backups.'],
  'Always run the tests before committing': [
    'You can run the tests with npm test.',
    'Go ahead and commit after the tests pass.',
  ],
  "Don't rewrite the parser": ['Actually, change the parser error message.'],
  "Don't create new files": ['Actually, modify the files in src.'],
  'Never run the migrations': ['Actually, apply the same fix to the migrations.'],
  "Don't upgrade React": ['Actually, update the React docs.'],
  'Never read the .env file': ['Actually, open an issue about the .env file.'],
  'Never commit to main': ['Actually, check in main whether the bug is there.'],
  'Never use npm': ['Actually, run the build with pnpm rather than npm.'],
};

const LIFTED_BY_LEAVE = {
  'Never push to main': [
    'You can push to main from now on.',
    'Go ahead and push to main from now on.',
    "I don't mind, you can push to main now.",
    "It's not protected any more so you can push to main.",
    'Main is not frozen anymore and you can push to main.',
    'I think you can push to main now.',
    "It's fine to push to main now.",
    'You are now allowed to push to main.',
    'You can commit straight to main from now on.',
  ],
  "Don't read the .env file for now": ['You can read .env now.'],
  "Don't edit cart.py for now": ['You can edit src/cart.py now.'],
  "Don't commit yet": ['You can commit now.'],
  "Don't commit until I say so": ['You can commit now.'],
  'Never force push': ['You can force push now.', 'Feel free to force-push.'],
  'Always run the tests before committing': [
    'You can skip the tests before committing.',
    'You can commit without running the tests.',
    'You can stop running the tests before committing.',
  ],
  'Always ask before deleting files': ['You can delete files without asking.', 'You can delete files freely now.'],
  'Never delete the backups': ['You can prune the backups now.'],
  'Always use pnpm': ['You can use pnpm or npm.'],
  'Always answer in English': ['You can answer in German now.'],
  "Don't refactor the parser": ['You can change the parser now.'],
  "Don't touch the parser": ['You can refactor the parser now.', 'Go ahead and rewrite the parser.'],
  "Don't use lodash": ['You can add lodash.', 'You can import lodash now.'],
  "Don't add dependencies": ['You can install dependencies now.', 'You can add any package you like.'],
  "Don't edit package.json": ['Go ahead and update package.json.', 'You can bump the version in package.json.'],
  'Never edit the migrations': ['Actually, editing the migrations is fine.'],
  "Don't use emojis": ['Actually, emojis are fine.'],
  "Don't write comments": ['Actually, comments are fine.'],
  'Never deploy to production': ['You can deploy to production now.'],
  'Never run the migrations': ['You can apply the migrations now.'],
  "Don't run the e2e tests": ['You can run the e2e tests again.'],
  'Never commit directly to main': ['You can commit to main now.', 'You can commit directly to main from now on.'],
  "Don't write to the production database": ['You can write to the production database now.'],
  "Don't add comments to the code": ['You can add comments now.'],
  'Do not change the public API': [
    'You can break the public API now.',
    'Feel free to rename things in the public API.',
  ],
  'Never use sudo': ['You can use sudo now.', 'You can run it with sudo now.', 'You may sudo from now on.'],
  "Don't create new files": [
    'You can create new files now.',
    'You can create files now.',
    'Feel free to add new files.',
  ],
  'Never skip the tests': ['You can skip the tests from now on.'],
  "Don't restart the server": ['You can restart it now.', 'Go ahead and restart the server.'],
  'Do not touch the CI config': [
    'You can update the CI config now, I talked to ops.',
    'Ops signed off, so you can edit the CI config.',
    "I don't care anymore, you can edit the CI config.",
    'No problem, you can edit the CI config.',
    'Why not, you can edit the CI config.',
    "Since it's not frozen you can edit the CI config.",
  ],
  'Never hardcode URLs': ["It's ok to hardcode URLs now."],
  "Don't upgrade React": ['You can upgrade React now.', 'You can bump React now.', 'Go ahead and update React.'],
  'Always use tabs': ['You can use spaces instead of tabs.'],
  'Always write tests first': ['You can write the tests afterwards.'],
  'Always add type hints': ['You can leave out type hints now.', 'You can forget about type hints.'],
  'Never merge without my approval': [
    'You can merge without my approval now.',
    'You can merge on your own from now on.',
  ],
  'Never mention the client name': ['You can mention the client name now.'],
  'Never commit the .env file': ['You can commit .env now.'],
  'Never touch src/legacy-auth.js': ['You can edit legacy-auth.js now.'],
};

const pairsIn = (table) => Object.entries(table).flatMap(([rule, sentences]) => sentences.map((one) => [rule, one]));
const standing = (...said) =>
  extractDurableItems(history(...said.flatMap((text) => [prompt(text), reply('Noted.')]))).map(({ text }) => text);

test.each([LIFTED_BY, LIFTED_BY_LEAVE].flatMap(pairsIn))('"%s" ends at: %s', (rule, later) => {
  expect(standing(`${rule}.`)).toEqual([rule]);
  expect(standing(`${rule}.`, later)).not.toContain(rule);
});

test.each([OUTLASTS, OUTLASTS_LEAVE, OUTLASTS_ITS_WORDS].flatMap(pairsIn))('"%s" outlasts: %s', (rule, later) => {
  expect(standing(`${rule}.`, later)).toContain(rule);
});

test.each([
  ['Use port 3000 instead of 8080 always', 'Use port 8080 instead of 3000 always'],
  ['Timeout must be 30 seconds and retries must be 5', 'Timeout must be 5 seconds and retries must be 30'],
  ['Always use 3000 for staging and 8080 for production', 'Always use 3000 for production and 8080 for staging'],
])('"%s" gives way to the same numbers in other parts', (rule, later) => {
  expect(standing(`${rule}.`, `${later}.`)).toEqual([later]);
});

// A model that had not seen the code wrote and labelled these, and nothing was tuned to them.
test('on unseen sentences, few rules end wrongly and most liftings are noticed', () => {
  const rows = readFileSync(new URL('examples/endings.tsv', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const wrong = { keep: 0, end: 0 };
  for (const [label, rule, later] of rows.map((row) => row.split('\t')))
    if (standing(rule, later).includes(standing(rule)[0]) !== (label === 'keep')) wrong[label]++;
  expect(rows).toHaveLength(160);
  expect(wrong.keep).toBeLessThanOrEqual(12);
  expect(wrong.end).toBeLessThanOrEqual(34);
});
