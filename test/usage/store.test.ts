import { appendFileSync, cpSync, existsSync, readFileSync, statSync } from 'node:fs';
import { compress } from '@mongodb-js/zstd';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { HARNESSES } from '../../main/harnesses/registry.ts';
import { holdingsOfHarness } from '../../main/index/store/holdings.ts';
import { totalBytes } from '../../main/index/write/part-bytes.ts';
import * as codex from '../harnesses/codex-lines.ts';
import { sessionId, Transcript } from '../support/claude-store.ts';
import { indexHome, writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';

const storeOf = ({ engine, sessions }) => engine.run('sessionStore', sessions()[0].id);
const answers = ({ recoverable }) => Object.fromEntries(recoverable.map(({ name, answer }) => [name, answer]));
const sizeOf = (...lines) => lines.reduce((sum, line) => sum + Buffer.byteLength(`${JSON.stringify(line)}\n`), 0);

const [asked, askedAgain] = codex.prompt('Round the total');
const [answered, answeredAgain] = codex.reply('Rounded');
const LINES = [codex.meta(), asked, askedAgain, answered, answeredAgain, codex.count(100, 100), codex.count(100, 100)];

test('each byte has one class, and a naive count stands beside the true one', async () => {
  const { bytes, ...counts } = (await storeOf(await codex.indexLines(LINES.slice(1)))).contents;
  expect(bytes.conversation + bytes.copies).toBe(sizeOf(asked, askedAgain, answered, answeredAgain));
  expect([sizeOf(askedAgain, answered), sizeOf(askedAgain, answeredAgain)]).toContain(bytes.copies);
  expect(totalBytes(bytes)).toBe(sizeOf(...LINES));
  expect(counts).toMatchObject({ events: 2, statements: 4, storedOnce: 0, tokens: 100, naiveTokens: 200 });
});

test('the classes of a compressed file add up to its size on disk', async () => {
  const home = scratch();
  const text = LINES.map((line) => `${JSON.stringify(line)}\n`).join('');
  const file = put(`${codex.rolloutPath(home)}.zst`, await compress(Buffer.from(text)));
  const store = await storeOf(await indexHome(home));
  expect([totalBytes(store.contents.bytes), store.contents.contentBytes]).toEqual([statSync(file).size, text.length]);
  expect(store.contents.bytes.copies).toBeGreaterThan(0);
  expect(store.contents.pasteTokens.raw).toBe(countTokens(text));
  expect(answers(store)['Opens with standard tools']).toBe('partly');
});

test.each(HARNESSES.map(({ id }) => id))('%s: the classes add up to the size of the files', async (harness) => {
  const home = scratch();
  await writeSample(home, harness, [
    { kind: 'prompt', text: 'Round the total' },
    { kind: 'reply', text: 'Rounded' },
  ]);
  const { engine, db } = await indexHome(home);
  const parts = holdingsOfHarness(db, harness).flatMap(({ source }) => source.parts);
  const files = [...new Set(parts.flatMap(({ path }) => [path, `${path}-wal`]))].filter(existsSync);
  const { bytes, pasteTokens } = await engine.run('harnessStore', harness);
  expect(totalBytes(bytes)).toBe(files.reduce((sum, path) => sum + statSync(path).size, 0));
  expect([bytes.conversation > 0, pasteTokens.raw > pasteTokens.clean]).toEqual([true, true]);
});

test('over a store, a second file of a session is all repetition', async () => {
  const home = scratch();
  const file = new Transcript().user('Go').reply('Done').save(home);
  cpSync(file, `${home}/.claude/projects/-moved/${sessionId(1)}.jsonl`);
  const { size } = statSync(file);
  expect(await (await indexHome(home)).engine.run('harnessStore', 'claude-code')).toMatchObject({
    bytes: { conversation: size, copies: size },
    events: 2,
    statements: 4,
    tokens: 15,
    naiveTokens: 30,
  });
});

test('the tokens to paste a large file are within 5% of a full count', async () => {
  const home = scratch();
  const session = new Transcript();
  const said = Array.from({ length: 1500 }, (_, turn) =>
    `Step ${turn}: <|endoftext|> ${'round the total, '.repeat(turn % 40)}`.trim(),
  );
  for (const text of said) session.user(text).reply('Done');
  const file = session.save(home);
  const { raw, clean } = (await storeOf(await indexHome(home))).contents.pasteTokens;
  const exact = (text) => countTokens(text, { disallowedSpecial: new Set() });
  expect(raw / exact(readFileSync(file, 'utf8'))).toBeCloseTo(1, 1);
  expect(clean / exact(said.map((text) => `${text}\nDone\n`).join(''))).toBeCloseTo(1, 1);
}, 60_000);

test("what can be got back is judged from the session's own file", async () => {
  const indexed = await codex.indexLines(LINES.slice(1));
  expect(answers(await storeOf(indexed))).toEqual({
    'The whole conversation': 'yes',
    'Each event once': 'no',
    'Token counts': 'yes',
    'A total to check': 'yes',
    'Opens with standard tools': 'yes',
    'A stated format version': 'no',
    'A time on every event': 'yes',
  });
  const unanswered = { ...codex.call('c1', 'shell', { command: ['ls'] }), timestamp: undefined };
  appendFileSync(codex.rolloutPath(indexed.home), `${JSON.stringify(unanswered)}\n{broken\n`);
  await indexed.refresh();
  expect((await storeOf(indexed)).recoverable[0]).toEqual({
    name: 'The whole conversation',
    answer: 'partly',
    detail: 'It has 1 tool call without a result, parts that could not be read',
  });
});

test('as stored, records stand in the order of their lines, each tied to its event', async () => {
  const { engine, sessions } = await codex.indexLines(LINES.slice(1));
  const { rows } = await engine.run('storedRecords', sessions()[0].id);
  expect(rows.map(([seq, role, , line]) => [line, seq, role])).toEqual([
    [2, 0, 'original'],
    [3, 0, 'copy'],
    [4, 1, 'original'],
    [5, 1, 'copy'],
  ]);
});
