import { appendFileSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { watchList } from '../../main/engine/watch-list.ts';
import { whereaboutsOf } from '../../main/engine/whereabouts.ts';
import { editsTo } from '../../main/harnesses/aider/edits.ts';
import { aider } from '../../main/harnesses/aider/index.ts';
import { foldersHolding } from '../../main/harnesses/aider/search.ts';
import { readHistory } from '../../main/index/query/events.ts';
import { Scanner } from '../../main/stores/scanner.ts';
import { gist, indexHome, writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';

const HISTORY = '.aider.chat.history.md';
const notice = (...lines) => lines.map((line) => `> ${line}  \n`).join('');
const typed = (...lines) => `\n${lines.map((line) => `#### ${line}  \n`).join('')}`;
const said = (text, usage = '900 sent, 10 received.') => `\n${text}\n\n${notice(`Tokens: ${usage}`)}`;
const opening = (time = '10:00:00', command = 'aider') =>
  `\n# aider chat started at 2026-03-09 ${time}\n\n${notice(command, 'Aider v0.86.2', 'Model: gpt-5 with diff edit format')}`;
const RUN = opening() + typed('Hello') + said('Hi.');
const block = (before, after) => `\`\`\`\n<<<<<<< SEARCH\n${before}\n=======\n${after}\n>>>>>>> REPLACE\n\`\`\``;

async function read(history, files = {}) {
  const home = scratch();
  const path = put(join(home, 'app', HISTORY), history);
  for (const [name, content] of Object.entries(files)) put(join(home, 'app', name), content);
  return { home, path, ...(await indexHome(home)) };
}

describe('grammar', () => {
  const REPLY = '#### Plan\n\n> A quote\n\n```md\n\n#### In a fence\n```\n\nDone.';
  const history = opening() + typed('First line', '', 'third line') + said(REPLY) + typed('/ask Why?') + said('So.');
  const stripped = history.replace(/ +$/gm, '');

  test.each([
    ['as written', history],
    ['with CRLF', history.replaceAll('\n', '\r\n')],
    ['with a no-break space after a prefix', history.replace('#### First', '####\u00a0First')],
    ['with colour codes', history.replace('#### First line', '\u001b[32m#### First line\u001b[0m')],
    ['without its last line feed', history.slice(0, -1)],
  ])("the model's headings and quotes stay in its reply, %s", async (_form, text) => {
    const { events, problems } = await read(text);
    expect(events().map(gist)).toEqual([
      'prompt: First line\n\nthird line',
      `reply: ${REPLY}`,
      'prompt: Why?',
      'reply: So.',
    ]);
    expect(problems()).toEqual([]);
  });

  test('an editor that strips trailing spaces changes nothing', async () => {
    expect((await read(stripped)).events().map(gist)).toEqual((await read(history)).events().map(gist));
  });

  test('commands are no prompts, and a run without a prompt is neither listed nor a problem', async () => {
    const { sessions, events, problems } = await read(
      opening('09:00:00') + typed('/exit') + RUN + typed('!ls') + typed('<blank>') + typed('/run npm test'),
    );
    expect([sessions().length, problems()]).toEqual([1, []]);
    expect(events().map(gist)).toEqual(['prompt: Hello', 'reply: Hi.', 'notice: !ls', 'notice: /run npm test']);
  });

  test('a key on the command line or in /settings reaches no event', async () => {
    const command = 'aider --message one\n\ntwo --api-key deepseek=sk-SECRET';
    const text =
      opening('10:00:00', command) + typed('one') + said('Hi.') + typed('/settings') + notice('api_key: sk-SECRET');
    for (const form of [text, text.replace(/ +$/gm, '')]) {
      expect((await read(form)).events().map(gist)).toEqual(['prompt: one', 'reply: Hi.', 'notice: /settings']);
    }
  });

  test('a reply whose prompt was removed is kept, with its usage and a warning', async () => {
    const { events, sessions, problems } = await read(opening() + said('Hi.'));
    expect([events().map(gist), sessions()[0].usage.input]).toEqual([['reply: Hi.'], 900]);
    expect(problems()).toMatchObject([{ line: 8, message: expect.stringContaining('follows no prompt') }]);
  });

  test('the record behind a reply is all of its lines', async () => {
    const { engine, sessions, events } = await read(history);
    expect((await engine.run('rawRecord', { id: sessions()[0].id, ref: events()[1].records[0] })).text).toBe(REPLY);
  });
});

describe('calls and usage', () => {
  test('a block that failed to match is a failed edit, and a refused file is no read', async () => {
    const { events } = await read(
      opening() +
        typed('Fix it') +
        said(`a.js\n${block('old', 'new')}`) +
        notice('The LLM did not conform to the edit format.', '# 1 SEARCH/REPLACE block failed to match!') +
        notice('## SearchReplaceNoExactMatch: This SEARCH block failed to exactly match lines in a.js') +
        said('I need b.js') +
        notice('b.js', 'Add file to the chat? (Y)es/(N)o [Yes]: n'),
    );
    expect(events().flatMap(({ tool }) => tool ?? [])).toEqual([
      {
        name: 'edit',
        action: 'edit',
        outcome: 'failed',
        path: 'a.js',
        edits: [{ path: 'a.js', change: 'modify', replacements: [{ before: 'old', after: 'new' }] }],
      },
    ]);
  });

  const replacing = (...pairs) => ({
    change: 'modify',
    replacements: pairs.map(([before, after]) => ({ before, after })),
  });
  test.each([
    [
      'diff',
      `b.js\n${block('0', '1')}\n\na.js\n${block('1', '2')}\n\n${block('3', '4')}`,
      replacing(['1', '2'], ['3', '4']),
    ],
    ['diff-fenced', block('1', '2').replace('\n', '\na.js\n'), replacing(['1', '2'])],
    ['udiff', '```diff\n--- a.js\n+++ a.js\n@@ ... @@\n same\n-1\n+2\n```', replacing(['same\n1', 'same\n2'])],
    ['whole', '**a.js**\n```js\nall of it\n```', { change: 'write', contentAfter: 'all of it\n' }],
  ])('an edit in the %s format', (_format, message, edit) => {
    expect(editsTo('a.js', message)).toEqual([{ path: 'a.js', ...edit }]);
  });

  test('cached tokens are taken out of those sent, and a cost on its own line is no reply', async () => {
    const split = '12k sent, 1.5k cache write, 9.0k cache hit, 26 received.\nCost: $0.03 message, $0.05 session.';
    const { sessions, events, db } = await read(
      opening() +
        typed('Go') +
        said('One', '5,244 sent, 244 cached, 604 received. Cost: $0.02 request, $0.02 session.') +
        said('Two', split),
    );
    expect(events().map(gist)).toEqual(['prompt: Go', 'reply: One', 'reply: Two']);
    expect(sessions()[0].usage).toEqual({ input: 6500, output: 630, cacheRead: 9244, cacheWrite: 1500 });
    expect(db.prepare('SELECT recorded_cost, caveat NOT NULL FROM requests ORDER BY seq').raw().all()).toEqual([
      [0.02, 0],
      [0.03, 1],
    ]);
  });

  test("each reply has the model then in use, an architect's editor included", async () => {
    const banner = notice(
      'Main model: o3 with architect edit format',
      'Editor model: gpt-5-mini with editor-diff edit format',
    );
    const { events } = await read(RUN + typed('/model o3') + banner + typed('Plan it') + said('Plan') + said('Edits'));
    expect(events().flatMap(({ model }) => model ?? [])).toEqual(['gpt-5', 'o3', 'gpt-5-mini']);
  });

  test('a repeated prompt takes its own time from the input history', async () => {
    const inputs = ['09:00:00', '10:00:05', '10:02:00'].map((time) => `\n# 2026-03-09 ${time}.000000\n+Hello\n`);
    const { events } = await read(RUN + typed('Hello'), { '.aider.input.history': inputs.join('') });
    expect(events().map(({ at, copies }) => [at, copies])).toEqual([
      [new Date(2026, 2, 9, 10, 0, 5).getTime(), 2],
      [null, 1],
      [new Date(2026, 2, 9, 10, 2).getTime(), 2],
    ]);
  });
});

describe('finding histories', () => {
  test('the search goes three levels down, and skips hidden, dependency, protected and linked folders', () => {
    const [home, outside] = [scratch(), scratch()];
    for (const folder of ['a/b/c', 'a/b/c/d', '.cache/x', 'a/node_modules/x', 'Library/x', 'Documents/x', 'a/Library'])
      put(join(home, folder, HISTORY), RUN);
    put(join(outside, HISTORY), RUN);
    symlinkSync(outside, join(home, 'link'));
    const found = (platform) =>
      foldersHolding(home, [HISTORY], new Scanner(), platform)
        .map((path) => path.slice(home.length + 1))
        .sort();
    expect(found('darwin')).toEqual(['a/Library', 'a/b/c']);
    expect(found('linux')).toEqual(['Documents/x', 'a/Library', 'a/b/c']);
  });

  test('a project that another session names is read, and only histories are watched', async () => {
    const [home, project, unused] = [scratch(), scratch(), scratch()];
    const path = put(join(project, HISTORY), RUN);
    put(join(project, 'below', HISTORY), RUN);
    const steps = [{ kind: 'prompt', text: 'Hi' }];
    await writeSample(home, 'kimi-code', steps, { cwd: project });
    await writeSample(home, 'kimi-code', steps, { cwd: unused, id: 'second' });
    const { sessions, engine, db } = await indexHome(home);
    expect(sessions().flatMap(({ harness, cwd }) => (harness === 'aider' ? cwd : []))).toEqual([project]);
    expect(watchList(db, aider, whereaboutsOf(engine.context), new Scanner())).toEqual([
      { path },
      { path: join(home, HISTORY), statMs: 30_000 },
      { path: join(unused, HISTORY), statMs: 30_000 },
    ]);
  });

  test('a history that a setting moved is found, but no other kind of file', async () => {
    const { sessions, home } = await read('', {
      '.aider.conf.yml': 'chat-history-file: "logs/chat.md" # moved\n',
      'logs/chat.md': RUN,
    });
    expect(sessions().map(({ cwd }) => cwd)).toEqual([join(home, 'app')]);
    const found = (content) =>
      aider.discover(home, new Scanner(), {
        home,
        env: { AIDER_CHAT_HISTORY_FILE: put(join(scratch(), 'all.md'), content) },
      });
    expect(found(RUN).length - found('# Notes\n').length).toBe(1);
  });

  test('ids outlast a move and a new run, and runs of one second stay apart', async () => {
    const { home, path, sessions, refresh } = await read(RUN + RUN);
    const before = sessions().map(({ id }) => id);
    appendFileSync(path, opening('11:00:00') + typed('Later'));
    mkdirSync(join(home, 'code'));
    renameSync(dirname(path), join(home, 'code', 'app'));
    await refresh();
    expect(new Set(before).size).toBe(2);
    expect(sessions().map(({ id }) => id)).toEqual([...before, expect.any(String)]);
  });
});

test('the history of a run that restored the chat begins with every earlier run', async () => {
  const run = (time, text, notices = '') => opening(time) + notices + typed(text) + said('Yes.');
  const restored = notice('Restored previous conversation history.');
  const { db, sessions } = await read(
    run('10:00:00', 'One') + run('11:00:00', 'Two') + run('12:00:00', 'Three', restored) + run('13:00:00', 'Four'),
  );
  const prompts = (session) => readHistory(db, session).flatMap(({ kind, text }) => (kind === 'prompt' ? text : []));
  expect(sessions().map(prompts)).toEqual([['One'], ['Two'], ['One', 'Two', 'Three'], ['Four']]);
});
