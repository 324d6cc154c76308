import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gist, indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { assistant, dataFolder, liveStore, T, text, tokens, tool, user } from './opencode-store.ts';

async function read(fill) {
  const home = scratch();
  fill(liveStore(home), home);
  const indexed = await indexHome(home);
  expect(indexed.problems()).toEqual([]);
  return indexed;
}

test.each([
  ['reasoning apart from the output', assistant(1, { tokens: tokens(10, 5, { reasoning: 3, total: 18 }) }), [10, 8]],
  ['reasoning inside the output', assistant(1, { tokens: tokens(10, 5, { reasoning: 3, total: 15 }) }), [10, 5]],
  [
    'a step that repeats its message',
    assistant(1, { tokens: tokens(10, 5) }, { type: 'step-finish', tokens: tokens(10, 5) }),
    [10, 5],
  ],
  [
    'several steps, of which the message has the last',
    assistant(
      1,
      { tokens: tokens(20, 7) },
      { type: 'step-finish', tokens: tokens(10, 5) },
      { type: 'step-finish', tokens: tokens(20, 7) },
    ),
    [30, 12],
  ],
  ['a request that was killed', assistant(1, { tokens: tokens(0, 0) }), [undefined, undefined]],
])('tokens: %s', async (_name, message, expected) => {
  const { usage } = (await read((store) => store.session('ses_a', [user(0, text('Go')), message]))).sessions()[0];
  expect([usage?.input, usage?.output]).toEqual(expected);
});

test('a fork is found by the times of its copies, and a session that merely began with it is none', async () => {
  const history = [user(1, text('One')), assistant(2, { tokens: tokens(100, 10) }, text('Done'))];
  const indexed = await read((store) => {
    store.session(
      'ses_fork',
      [...history, user(11, text('Two')), assistant(12, { tokens: tokens(50, 5) }, text('Too'))],
      { at: 10 },
    );
    store.session('ses_origin', history);
    store.session('ses_twin', [user(1, text('One')), assistant(3, { tokens: tokens(100, 10) }, text('Done'))]);
  });
  const byId = Object.fromEntries(indexed.sessions().map((session) => [session.nativeId, session]));
  expect(['ses_origin', 'ses_twin', 'ses_fork'].map((id) => [byId[id].parentId, byId[id].usage.input])).toEqual([
    [null, 100],
    [null, 100],
    [byId.ses_origin.id, 50],
  ]);
  expect(indexed.events(byId.ses_fork).map(gist)).toEqual([
    'prompt: One (inherited)',
    'reply: Done (inherited)',
    'prompt: Two',
    'reply: Too',
  ]);
});

test('a compaction keeps a tail that starts inside a turn, and a failed one is none', async () => {
  const indexed = await read((store) => {
    const [, tail] = store.session('ses_a', [
      user(1, text('Go')),
      assistant(2, { tokens: tokens(900, 100) }, text('Tail')),
    ]);
    store.append('ses_a', [
      user(3, { type: 'compaction', auto: false }),
      assistant(4, { summary: true, error: { name: 'APIError', data: { message: 'Overloaded' } } }, text('Half')),
      user(5, { type: 'compaction', auto: true, tail_start_id: tail }),
      assistant(6, { summary: true }, text('Summary')),
      user(7, text('Continue if you have next steps', { synthetic: true })),
    ]);
  });
  const events = indexed.events();
  expect(events.map(gist)).toEqual([
    'prompt: Go',
    'reply: Tail',
    'notice: Overloaded',
    'compaction: Summary',
    'context: Continue if you have next steps',
  ]);
  expect(events[3].compaction).toMatchObject({ trigger: 'auto', kept: { fromKey: events[1].key } });
});

test('calls have their outcomes, edits and whole files', async () => {
  const listing = (end) => `<file>\n00001| a\n00002| b\n\n(${end})\n</file>`;
  const patchText = '*** Begin Patch\n*** Update File: a.ts\n@@\n-a\n+b\n*** Delete File: c.ts\n*** End Patch';
  const indexed = await read((store) =>
    store.session('ses_a', [
      assistant(
        1,
        {},
        tool('bash', { command: 'make' }, { metadata: { exit: 2 }, time: { start: T, end: T + 40 } }),
        tool('bash', { command: 'sleep 9' }, { status: 'running' }),
        tool('read', { filePath: 'a' }, { output: listing('End of file - total 2 lines') }),
        tool('read', { filePath: 'b' }, { output: listing('File has more lines') }),
        tool(
          'apply_patch',
          { patchText },
          { metadata: { files: [{ relativePath: 'a.ts', diff: '--- a\n+++ b\n@@ -4 +4 @@\n-a\n+b\n' }] } },
        ),
      ),
      user(2, text('The following tool was executed by the user', { synthetic: true })),
      assistant(3, {}, tool('bash', { command: 'ls' }, { output: 'a.ts' })),
    ]),
  );
  const events = indexed.events();
  expect(events.map(gist)).toEqual([
    'shell make failed',
    'shell sleep 9 none',
    'read a ok',
    'read b ok',
    'edit a.ts ok',
    'notice: !ls\na.ts',
  ]);
  expect(events[0].tool).toMatchObject({ exitCode: 2, durationMs: 40 });
  expect([events[2].tool.fileContent, events[3].tool.fileContent]).toEqual(['a\nb', undefined]);
  expect(events[4].tool.edits).toEqual([
    { path: 'a.ts', change: 'modify', replacements: [{ before: 'a', after: 'b' }], patch: '@@ -4 +4 @@\n-a\n+b\n' },
    { path: 'c.ts', change: 'delete' },
  ]);
});

test('an undo marks the messages that the next prompt will delete', async () => {
  const indexed = await read((store) => {
    const [, messageID] = store.session('ses_a', [
      user(1, text('One')),
      user(2, text('Two')),
      assistant(3, {}, text('Done')),
    ]);
    store.db.prepare('UPDATE session SET revert = ?').run(JSON.stringify({ messageID }));
  });
  expect(indexed.events().map(gist)).toEqual(['prompt: One', 'prompt: Two (abandoned)', 'reply: Done (abandoned)']);
});

test('both layouts of JSON files are read, and the database wins over the files that it imported', async () => {
  const indexed = await read((store, home) => {
    const json = (name, value) => put(join(dataFolder(home), `${name}.json`), JSON.stringify(value));
    const write = (id, at, [session, message, part]) => {
      json(`${session}/${id}`, { id, title: 'New session - 2026-03-09T10:00:00.000Z', time: { created: T + at } });
      json(`${message}/${id}/msg_${at}`, { id: `msg_${at}`, ...user(at).data });
      json(`${part}/msg_${at}/prt_1`, { id: 'prt_1', messageID: `msg_${at}`, ...text(`From files ${at}`) });
    };
    const early = 'project/atlas/storage/session';
    write('ses_early', 1, [`${early}/info`, `${early}/message`, `${early}/part/ses_early`]);
    write('ses_files', 2, ['storage/session/p', 'storage/message', 'storage/part']);
    write('ses_both', 3, ['storage/session/p', 'storage/message', 'storage/part']);
    store.session('ses_both', [user(3, text('Imported'))], { title: 'From the database' });
  });
  expect(indexed.sessions().map(({ title }) => title)).toEqual(['From files 1', 'From files 2', 'From the database']);
});

test("the coming engine's rows serve a session that has no messages", async () => {
  const call = {
    type: 'tool',
    name: 'bash',
    state: { status: 'completed', input: { command: 'ls' }, content: [text('a.ts')] },
  };
  const rows = [
    ['user', { text: 'Go' }],
    ['model-switched', {}],
    ['assistant', { model: { id: 'gpt-5' }, content: [text('Looking'), call], tokens: tokens(10, 5) }],
    ['compaction', { reason: 'manual', summary: 'Summary', recent: 'Go' }],
  ];
  const indexed = await read(({ db, session }) => {
    session('ses_a', []);
    const insert = db.prepare("INSERT INTO session_message VALUES (?, 'ses_a', ?, ?, ?, ?)");
    for (const [seq, [type, data]] of rows.entries())
      insert.run(`msg_${9 - seq}`, type, seq, T + seq, JSON.stringify(data));
  });
  expect(indexed.events().map(gist)).toEqual(['prompt: Go', 'reply: Looking', 'shell ls ok', 'compaction: Summary']);
  expect(indexed.sessions()[0]).toMatchObject({ models: ['gpt-5'], usage: { input: 10, output: 5 } });
});
