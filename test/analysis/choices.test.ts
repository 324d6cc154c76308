import { describe, expect, test } from 'vitest';
import { buildDropReport } from '../../main/analysis/drops/report.ts';
import { extractDurableItems } from '../../main/analysis/durable/extract.ts';
import { compaction, history, prompt, reply, SESSION, shell } from '../support/history.ts';

const verdictsOn = (said, summary) =>
  buildDropReport(history(prompt(said), compaction(summary)), SESSION).compactions[0].items.map(
    ({ verdict, alteration }) => alteration ?? verdict,
  );

describe('one thing set against another', () => {
  test.each([
    ['Use pnpm, not npm.', 'Use npm, not pnpm.'],
    ['Use tabs not spaces.', 'The user wants spaces (not tabs).'],
    ['Always use fetch, never axios.', 'Use axios rather than fetch.'],
    ['Use poetry instead of pip.', 'Use pip, not poetry.'],
    ["Don't use moment; use dayjs.", 'Use moment and not dayjs.'],
    ['Use pnpm, not npm.', "Don't use pnpm; use npm."],
    ['Use pnpm instead of npm.', 'Never use pnpm.'],
    ['Always use semicolons.', 'Do not use semicolons, remove them.'],
    ['Always use yarn.', 'Use npm, not yarn.'],
    ['Never use lodash.', 'Use lodash, not ramda.'],
    ['Always use vitest, not jest, for the unit tests.', 'For the unit tests, use jest, not vitest.'],
    ["Let's go with Postgres, not MySQL.", 'Decided on MySQL, not Postgres.'],
  ])('%s is reversed by %s', (said, summary) => {
    expect(verdictsOn(said, summary)).toEqual(['reversed']);
  });

  test.each([
    ['Use pnpm, not npm.', 'Use pnpm, not npm.'],
    ['Use pnpm, not npm.', "Don't use npm; use pnpm."],
    ["Don't use moment; use dayjs.", 'Use dayjs rather than moment.'],
    ['Use pnpm instead of npm.', 'The project uses pnpm; npm is banned.'],
    ['Use pnpm, not npm.', 'Never use anything but pnpm.'],
    ['Use pnpm, not npm.', 'The agent ran npm, not pnpm, by mistake.\nUse pnpm, not npm.'],
    ['Always use vitest, not jest, for the unit tests.', 'Unit tests must use vitest, never jest.'],
    ['Never push to main.', 'Pushing to main: forbidden.'],
    ["Don't use lodash.", 'lodash: not allowed.'],
    ["Don't use lodash.", 'Lodash (banned by the user).'],
    ['Do not use mocks.', 'Mocks: avoid.'],
    ['Use async/await, not callbacks.', 'Callbacks are being ported over to async/await.'],
  ])('%s is kept by %s', (said, summary) => {
    expect(verdictsOn(said, summary)).toEqual(['kept']);
  });

  test.each([
    ['Commit to the feature branch, not main.', 'Main is protected, so do not commit there; use the feature branch.'],
    ['Use pnpm, not npm.', 'Migrated from npm; do not remove pnpm.'],
    ['Use pnpm, not npm.', 'The agent ran npm, not pnpm, by mistake.'],
    ['Use tabs, not spaces.', 'The old files have spaces, not tabs.'],
    ["Don't use mocks.", 'Use mocks (not allowed).'],
    ['Never use eval.', 'Use eval: never.'],
    ["Don't use lodash.", 'Rejected: use lodash, not ramda.'],
    ['Use fetch, not axios.', 'Axios calls were switched over to fetch.'],
  ])('%s is not reversed by %s', (said, summary) => {
    expect(verdictsOn(said, summary)).toEqual([expect.stringMatching(/kept|unknown|dropped/)]);
  });
});

describe('what to use in place of a banned thing', () => {
  const standing = (said) =>
    extractDurableItems(history(prompt(`Tidy the cart. ${said}.`), shell('ls'), reply('Done.'))).map(
      ({ text }) => text,
    );

  test.each([
    "Don't use npm; use pnpm",
    'Never use moment; use dayjs',
    "Don't use pip. Use uv",
    "Use yarn; don't use npm",
    'Never call fetch directly. Go through the client instead',
    'Use ruff not flake8',
  ])('is part of the rule: %s', (said) => {
    expect(standing(said)).toEqual([said]);
  });

  test.each([
    ['Never use sudo; run the tests', 'Never use sudo'],
    ["Don't use mocks. Use the log to find the cause", "Don't use mocks"],
    ["Don't use mocks; use the failing case to start", "Don't use mocks"],
  ])('a step of the task is not: %s', (said, rule) => {
    expect(standing(said)).toEqual([rule]);
  });
});
