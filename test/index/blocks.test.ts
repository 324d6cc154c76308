import { randomBytes } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packBlock, unpackBlock } from '../../main/index/block-format.ts';
import { BLOCK_EVENTS } from '../../main/index/blocks.ts';
import { commandLine } from '../support/cli.ts';
import { indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

test('a block gives back any events, whatever their texts hold', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', '\n', '"', '\0', 'é', '語', '😀', '\ud83d', '\ude00', '\ufeff'),
  });
  const place = { line: fc.nat(), offset: fc.nat(), row: fc.string(), pointer: fc.string() };
  const record = fc.record(
    {
      part: fc.constantFrom('a.jsonl', 'b.jsonl'),
      bytes: fc.nat(),
      role: fc.constantFrom('original', 'copy'),
      ...place,
    },
    { requiredKeys: ['part', 'bytes', 'role'] },
  );
  const event = fc.record({
    body: fc.record({ kind: fc.constant('notice'), label: text, text, at: fc.option(fc.nat()) }),
    abandoned: fc.constantFrom(true, undefined),
    records: fc.array(record),
  });
  const long = { body: { kind: 'reply', text: '語'.repeat(200_000), at: null }, records: [] };
  const survives = (events) => void expect(unpackBlock(packBlock(events)).events()).toEqual(events);
  fc.assert(fc.property(fc.array(event), survives), { seed: 9, examples: [[[long, long]]] });
});

test.each([
  ['in the same batch', 0],
  ['in a later one', 1],
])('a result that comes many blocks after its large call joins it, %s', async (_when, later) => {
  const [command, output] = [`echo ${'long '.repeat(6000)}`, 'done '.repeat(6000)].map((text) => text.trim());
  const [question, answer] = turns('s', 1);
  const content = [{ type: 'tool_use', id: 'call', name: 'Bash', input: { command } }];
  const result = {
    ...question,
    uuid: 'result',
    parentUuid: 's-a200',
    message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'call', content: output, is_error: true }] },
  };
  const lines = [
    question,
    { ...answer, message: { ...answer.message, content } },
    ...turns('s', 200, { from: 1 }),
    result,
  ];
  const home = scratch();
  const path = putTranscript(home, 's', lines.slice(0, lines.length - later));
  const { events, refresh, problems } = await indexHome(home);
  appendFileSync(path, asText(lines.slice(lines.length - later)));
  await refresh();
  expect([events().length, problems()]).toEqual([402, []]);
  expect(events()[1]).toMatchObject({ key: 'call', text: output, tool: { command, outcome: 'failed' } });
  expect(events()[1].records.map(({ line }) => line)).toEqual([2, 403]);
});

test('an event whose key is not well formed stays one through later batches', async () => {
  const home = scratch();
  const [question, answer] = turns('s', 1);
  const odd = { ...answer, uuid: 'a\ud800' };
  const path = putTranscript(home, 's', [question, odd]);
  const { events, refresh } = await indexHome(home);
  for (const copies of [2, 3]) {
    appendFileSync(path, asText([odd]));
    await refresh();
    expect(events().map((event) => event.copies)).toEqual([1, copies]);
  }
});

test('a request whose key is not well formed comes off the stated count once', async () => {
  const home = scratch();
  const [question, answer] = turns('s', 1);
  const odd = { ...answer, requestId: 'r\ud800', message: { ...answer.message, id: 'm\ud800' } };
  const path = putTranscript(home, 's', [question, odd]);
  const cli = commandLine(home);
  expect((await cli.json('usage')).total).toMatchObject({ requests: 1, input: 10 });
  const modelUsage = { [answer.message.model]: { inputTokens: 100 } };
  appendFileSync(
    path,
    asText([odd, { type: 'cost-state', sessionId: 's', startTime: question.timestamp, modelUsage }]),
  );
  expect((await cli.json('usage')).total.input).toBe(100);
});

test('what is left of a stated count can fall to nothing, also under a model name that is not well formed', async () => {
  const home = scratch();
  const [question, answer] = turns('s', 1);
  const modelUsage = { 'model-\ud800': { inputTokens: 10 } };
  const count = { type: 'cost-state', sessionId: 's', startTime: question.timestamp, modelUsage };
  const path = putTranscript(home, 's', [question, count]);
  const cli = commandLine(home);
  expect((await cli.json('usage')).total.input).toBe(10);
  appendFileSync(path, asText([answer, count]));
  expect((await cli.json('usage')).total.input).toBe(10);
});

test('any one body can be read first, however unevenly the block compresses', () => {
  const kinds = [(size) => 'a'.repeat(size), (size) => randomBytes(size).toString('base64')];
  const text = fc.tuple(fc.constantFrom(...kinds), fc.nat(9000)).map(([make, size]) => make(size));
  const eachAlone = (texts) => {
    const packed = packBlock(texts.map((each) => ({ body: { kind: 'reply', text: each, at: null }, records: [] })));
    expect(texts.map((_, index) => unpackBlock(packed).bodyAt(index).body.text)).toEqual(texts);
  };
  fc.assert(fc.property(fc.array(text, { maxLength: BLOCK_EVENTS, size: 'max' }), eachAlone), { seed: 9, numRuns: 20 });
});

test('the first body of a block is read without its end, and a body that is cut off is an error', () => {
  const texts = Array.from({ length: BLOCK_EVENTS }, () => randomBytes(1500).toString('base64'));
  const packed = packBlock(texts.map((text) => ({ body: { kind: 'reply', text, at: null }, records: [] })));
  const half = unpackBlock(packed.subarray(0, packed.length >> 1));
  expect(half.bodyAt(0).body.text).toBe(texts[0]);
  expect(() => half.bodyAt(BLOCK_EVENTS - 1)).toThrow(
    expect.objectContaining({
      message: expect.stringContaining('index.db is damaged'),
      cause: expect.objectContaining({ message: expect.stringContaining('unexpected end of file') }),
    }),
  );
});
