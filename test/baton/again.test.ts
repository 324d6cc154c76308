import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addMark } from '../../main/user/marks.ts';
import { edit, prompt, ROUTE_STORY, RULES, reply, repository, section, sessionWith } from '../support/baton.ts';
import { writeSample } from '../support/indexed.ts';
import { put } from '../support/scratch.ts';

test('a baton made again follows the session and the marks', async () => {
  const { baton, engine, home, id } = await sessionWith(ROUTE_STORY);
  const rules = async () => section((await baton()).markdown, "The user's rules").map((line) => line.slice(2));
  expect([await rules(), await rules()]).toEqual([RULES, RULES]);
  await writeSample(home, 'claude-code', [...ROUTE_STORY, prompt('Never push to trunk. It rained here yesterday.')]);
  await engine.indexer.refresh();
  expect(await rules()).toEqual([...RULES, 'Never push to trunk']);
  addMark(engine.context.state, [id], { kind: 'rule', itemId: 'rain', text: 'It rained here yesterday' });
  expect(await rules()).toEqual([...RULES, 'Never push to trunk', 'It rained here yesterday']);
});

test('a baton made again follows the files', async () => {
  const { folder } = repository({ 'a.js': 'function first() {\n  return 1;\n}\n' });
  const { engine, id } = await sessionWith([prompt('Fix a.js.'), edit('a.js', '0', '1'), reply('Done.')], {
    cwd: folder,
  });
  const names = async () =>
    (await engine.run('batonWithLedger', { id })).ledger.files[0].symbols.map(({ name }) => name);
  expect(await names()).toEqual(['first']);
  put(join(folder, 'a.js'), 'function other() {\n  return 1;\n}\n');
  expect(await names()).toEqual(['other']);
});
