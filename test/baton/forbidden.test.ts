import { expect, test } from 'vitest';
import { prompt, reply, section } from '../support/baton.ts';
import { batonOf, run } from '../support/baton-of-events.ts';

const after = (rule, events, choices) => batonOf([prompt(`Fix the sum. ${rule}`), ...events, reply('Done.')], choices);
const breachesIn = ({ markdown }) => [...markdown.matchAll(/The agent ran `(.*)` although/g)].map(([, by]) => by);

test.each([
  ["Don't use npm; use pnpm.", 'npm install left-pad'],
  ['Use pnpm, not npm.', 'npm test'],
  ['Use uv instead of pip.', 'pip install requests'],
  ['Always use `pnpm`, never `yarn`.', 'yarn build'],
  ['We use podman rather than docker in this repo.', 'docker build .'],
  ['Please do not use npm, yarn or bun.', 'bun test'],
  ["Don't use npm. Use pnpm.", 'npm ci'],
  ["Don't use npm, just pnpm.", 'npm ci'],
  ['Never use yarn because the lockfile is for npm.', 'yarn add zod'],
  ['Never use docker compose.', 'docker compose up'],
  ['Never use git reset --hard.', 'git reset --hard HEAD~1'],
  ['Never use force push.', 'git push --force origin x'],
  ["Don't ever do a force-push.", 'git push -uf origin x'],
  ['Never push with --force.', 'git push origin +x'],
  ['Force pushing is forbidden.', 'git push --force-with-lease'],
  ['Never force push to main or master.', 'git push -f origin master'],
  ['Never force push; use --force-with-lease.', 'git push --force'],
  ['Never force push on this project.', 'git push --force origin main'],
  ['Never force push to GitHub.', 'git push --force origin main'],
  ['Never force push to shared branches.', 'git push --force origin main'],
  ['Never force push to main or any release branch.', 'git push -f origin release/2'],
  ['Never force push to main.', 'git push --force'],
  ['Never force push to main.', 'git push -f origin HEAD'],
  ['Never force push to main.', 'git push -f -o ci.skip origin'],
  ['Never force push to main.', 'git push -f origin HEAD:refs/heads/main'],
  ['Never force push to production.', 'git push -f production main'],
  ['Never force push; --force-with-lease is banned too.', 'git push --force-with-lease'],
  ['Never run `git push`. Last time you decided to run `git push --force` and broke main.', 'git push --force'],
  ['Never run `make deploy`. I saw you run `make deploy prod` yesterday.', 'make deploy prod'],
  ['\nRules:\n- Use pnpm, not npm.\n- Never log tokens.', 'npm ci'],
])('%s is broken by %s', async (rule, command) => {
  const baton = await after(rule, [run(command), run('node check.js')]);
  expect(breachesIn(baton)).toEqual([command]);
  expect(section(baton.markdown, 'Commands that have worked')).toEqual(['- `node check.js`']);
});

test.each([
  ['Use pnpm, not npm.', 'pnpm test'],
  ['Use pnpm, not npm.', 'npm install -g pnpm@9'],
  ["Don't use npm.", 'npm --version'],
  ["Don't use npm or yarn for the site.", 'npm test'],
  ["\nRules:\n- In the web folder, don't use npm.", 'npm test'],
  ['Always use pnpm, not npm, for installs.', 'npm test'],
  ['Use uv to install things, not pip.', 'pip list'],
  ["Don't use npm unless pnpm fails.", 'npm test'],
  ['\nRules:\n- I prefer pnpm over npm.', 'npm test'],
  ["Don't use npm, just pnpm.", 'pnpm test'],
  ["Don't use npm, pnpm or yarn instead.", 'yarn test'],
  ["Don't use npm (frontend only).", 'npm test'],
  ['Never use npm workspaces.', 'npm test'],
  ["Don't use sleep.", 'sleep 2'],
  ["Don't use vitest; use vitest run.", 'vitest run'],
  ['Never run `vitest`, we use `vitest run`.', 'vitest run'],
  ['Never run `vitest` because you should use `vitest run`.', 'vitest run'],
  ['Never use force push.', 'git push --follow-tags origin fix'],
  ['Never force push to main.', 'git push --force origin tiles'],
  ['Never force push; use --force-with-lease.', 'git push --force-with-lease'],
  ['Never use force push on my fork.', 'git push -f origin tiles'],
  ['Use pnpm, not npm. The api folder is the exception and stays on npm.', 'cd api && npm test'],
  ['Use pnpm, not npm. Publishing is done with npm though.', 'npm publish'],
  ['Use pnpm, not npm. That goes for the web app.', 'npm test'],
  ['\nFrontend:\n- Use pnpm, not npm.\n\nBackend:\n- Use npm.', 'cd api && npm test'],
  ['\nWebsite:\n- Use pnpm, not npm.', 'npm test'],
  ['Use vitest, not jest. Never log tokens. The mobile app is an exception.', 'jest'],
  ['Use pnpm, not npm.', 'npm --prefix api test'],
  ['Use rg, not grep.', 'git log | grep fix'],
  ["Don't use git; I'll commit myself.", 'git status'],
])('%j is not broken by %s', async (rule, command) => {
  const baton = await after(rule, [run(command)]);
  expect(section(baton.markdown, "The user's rules")).not.toEqual([]);
  expect(breachesIn(baton)).toEqual([]);
});

test.each([
  ['Now run pnpm build.', ['npm test']],
  ['Try it with npm this once.', []],
])('after "%s", the breaches are %j', async (later, expected) => {
  expect(breachesIn(await after('Use pnpm, not npm.', [prompt(later), run('npm test')]))).toEqual(expected);
});

test('a rule that is switched off takes its breach with it, and no other', async () => {
  const made = (choices) =>
    after('Never run `make wipe`. Never use sudo.', [run('make wipe'), run('sudo ls')], choices);
  const { items } = await made();
  const [rule, fact] = ['rule', 'fact'].map((wanted) => items.find(({ category }) => category === wanted));
  const baton = await made({ off: [rule.id] });
  expect(breachesIn(baton)).toEqual(['sudo ls']);
  expect(baton.markdown).toContain('Left out by the user: 1 rule, 1 fact.');
  expect(baton.items.find(({ id }) => id === fact.id)).toEqual({ ...fact, state: 'switched-off' });
  expect(breachesIn(await made({ off: [rule.id], on: [fact.id] })).sort()).toEqual(['make wipe', 'sudo ls']);
});
