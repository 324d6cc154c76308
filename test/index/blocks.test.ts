import { appendFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packBlock, unpackBlock } from '../../main/index/block-format.ts';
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
