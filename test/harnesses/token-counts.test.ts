import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { indexHome, writeSample } from '../support/indexed.ts';
import { fileIn, scratch } from '../support/scratch.ts';
import { assistant, liveStore, text, tokens } from './opencode-store.ts';

const UNREADABLE = expect.stringContaining('token count is not a number');

test.each([
  ['gemini-cli', 'output'],
  ['qwen-code', 'output_token_count'],
  ['copilot-cli', 'outputTokens'],
])('%s reads a count in digits, and names one that is no number', async (harness, field) => {
  const home = scratch();
  const { usage } = await writeSample(home, harness, [{ kind: 'reply', text: 'Hello' }]);
  const path = fileIn(home, /\.jsonl$/);
  const original = readFileSync(path, 'utf8');
  const readWith = (count) => {
    writeFileSync(path, original.replace(new RegExp(`"${field}":(\\d+)`), `"${field}":"${count}"`));
    return indexHome(home);
  };
  const inDigits = await readWith('$1');
  expect([inDigits.sessions()[0].usage, inDigits.problems()]).toEqual([usage, []]);
  expect((await readWith('n/a')).problems()).toMatchObject([{ path, message: UNREADABLE }]);
});

test('opencode names a count that is no number', async () => {
  const home = scratch();
  const { path, session } = liveStore(home);
  session('ses_a', [assistant(1, { tokens: tokens('n/a', 5) }, text('Hello'))]);
  expect((await indexHome(home)).problems()).toMatchObject([{ path, message: UNREADABLE }]);
});
