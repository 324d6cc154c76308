import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claudeCode } from '../../main/harnesses/claude-code/index.ts';
import { Scanner } from '../../main/stores/scanner.ts';
import { outline, readOne, scratchStore, toolsOf } from '../support/claude-reading.ts';
import { PROJECT, putIn, sessionId, subagent, Transcript } from '../support/claude-store.ts';

const SIDE = `${PROJECT}/${sessionId(1)}`;

describe('subagents', () => {
  test('they are found at any depth, each under the session that called it', async () => {
    const store = scratchStore();
    new Transcript().user('Go').call('a', 'Agent', { description: 'Outer', prompt: 'Look' }).save(store.home);
    subagent('z1')
      .user('Look')
      .call('b', 'Agent', { description: 'Inner', prompt: 'Deeper' })
      .result('b', 'Found\nagentId: a2 (to resume)')
      .save(store.home, `${SIDE}/subagents/agent-z1.jsonl`);
    putIn(store.home, `${SIDE}/subagents/agent-z1.meta.json`, { toolUseId: 'a', description: 'Outer' });
    subagent('a2').user('Deeper').reply('Found').save(store.home, `${SIDE}/subagents/workflows/w/agent-a2.jsonl`);
    const { session } = await store.read();
    const [main, outer, inner] = [session(sessionId(1)), session('z1'), session('a2')];
    expect([outer, inner].map(({ parentId, title }) => [parentId, title])).toEqual([
      [main.id, 'Outer'],
      [outer.id, 'Inner'],
    ]);
    expect(toolsOf(main)[0]?.childKey).toBe(inner.facts.parent?.key);
    expect(claudeCode.resume(inner.facts)).toMatchObject({ command: ['claude', '--resume', sessionId(1)] });
  });

  test('release 1.0 interleaves them in the main file', async () => {
    const main = new Transcript()
      .user('Go')
      .call('a', 'Task', { description: 'First', prompt: 'One' })
      .call('b', 'Task', { description: 'Second', prompt: 'Two' });
    const [one, two] = ['One', 'Two'].map((task) =>
      new Transcript(1, { isSidechain: true }).user(task).reply(`${task}!`),
    );
    for (const index of [0, 1]) main.lines.push(two?.lines[index] ?? {}, one?.lines[index] ?? {});
    const store = scratchStore();
    main.save(store.home);
    const { sessions } = await store.read();
    expect(Object.fromEntries(sessions.map((session) => [session.title, outline(session)]))).toEqual({
      Go: ['prompt: Go', 'tool: ', 'tool: '],
      First: ['prompt: One', 'reply: One!'],
      Second: ['prompt: Two', 'reply: Two!'],
    });
  });

  test('release 2.0 puts them beside the sessions, with warm-ups that are no session', async () => {
    const store = scratchStore();
    new Transcript().user('Go').save(store.home);
    subagent('1a').user('Look').save(store.home, `${PROJECT}/agent-1a.jsonl`);
    subagent('2b').user('Warmup').reply('Ready').save(store.home, `${PROJECT}/agent-2b.jsonl`);
    putIn(store.home, `${PROJECT}/sessions-index.json`, { entries: [] });
    const { sessions, session, problems } = await store.read();
    expect([sessions.length, problems]).toEqual([2, []]);
    expect(session('1a').parentId).toBe(session(sessionId(1)).id);
    expect(session(sessionId(1)).usage).toMatchObject({ input: 10, output: 5 });
  });

  test('they are still read when their session has been swept away', async () => {
    const store = scratchStore();
    subagent('1a').user('Beside').save(store.home, `${PROJECT}/agent-1a.jsonl`);
    subagent('2b').user('Below').save(store.home, `${SIDE}/subagents/agent-2b.jsonl`);
    const { sessions } = await store.read();
    expect(sessions.map(({ title }) => title).sort()).toEqual(['Below', 'Beside']);
  });
});

describe('the store', () => {
  test("a custom title beats a generated one, and a summary line titles its leaf's session", async () => {
    const store = scratchStore();
    const old = new Transcript(2).user('Old').reply('Yes');
    old.save(store.home);
    new Transcript(3).note('summary', { summary: 'By leaf', leafUuid: old.leaf }).save(store.home);
    new Transcript()
      .note('custom-title', { customTitle: 'Mine' })
      .user('Go')
      .note('ai-title', { aiTitle: 'AI' })
      .save(store.home);
    const { sessions, problems } = await store.read();
    expect([sessions.map(({ title }) => title).sort(), problems]).toEqual([['By leaf', 'Mine'], []]);
  });

  test('the working folder is the first one recorded, not the name of the folder', async () => {
    const session = await readOne(
      new Transcript().user('Go', { cwd: 'Z:\\评审 app' }).reply('cd', {}, { cwd: 'Z:\\sub' }),
    );
    expect(session.cwd).toBe('Z:\\评审 app');
  });

  test('a broken line costs itself alone, and unknown types are counted', async () => {
    const store = scratchStore();
    const transcript = new Transcript().user('a\u2028b').call('a', 'Bash', {}).result('a', 'kept').note('hologram');
    const lines = readFileSync(transcript.save(store.home), 'utf8').split('\n');
    const path = putIn(store.home, `${SIDE}.jsonl`, lines.with(1, '{"type":"assis').join('\n'));
    const { session, problems, unknown } = await store.read();
    expect(outline(session(transcript.id))).toEqual(['prompt: a\u2028b', 'tool: kept']);
    expect([problems, unknown]).toMatchObject([[{ path, line: 2 }], [['hologram', 1]]]);
  });

  test('a file of nothing but unknown records is a warning', async () => {
    const store = scratchStore();
    const path = new Transcript().note('envelope', { inner: { type: 'user' } }).save(store.home);
    expect((await store.read()).problems).toMatchObject([{ path }]);
  });

  test('so is an empty file, but not one of a session that was closed before anything was said', async () => {
    const store = scratchStore();
    const path = new Transcript().save(store.home);
    new Transcript(2).note('file-history-snapshot').counted({}).save(store.home);
    expect(await store.read()).toMatchObject({ sessions: [], problems: [{ path }] });
  });

  test('CLAUDE_CONFIG_DIR is looked in besides the usual place', () => {
    const roots = claudeCode.roots({ home: 'home', env: { CLAUDE_CONFIG_DIR: 'work' } }, new Scanner());
    expect(roots).toEqual([resolve('work'), resolve('home', '.claude')]);
  });

  test('a source takes in what a restore needs, and nothing of other sessions', () => {
    const { home } = scratchStore();
    new Transcript().user('Go').save(home);
    const own = [`tasks/${sessionId(1)}/1.json`, `todos/${sessionId(1)}-agent-x.json`];
    for (const name of [...own, `tasks/${sessionId(2)}/1.json`, 'sessions/1.key']) putIn(home, `.claude/${name}`, '{}');
    const sources = claudeCode.discover(join(home, '.claude'), new Scanner(), { home, env: {} });
    expect(sources.map(({ parts }) => parts.slice(1).map(({ name, format }) => [name, format]))).toEqual([
      own.map((name) => [name, 'opaque']),
    ]);
  });

  test("a stray transcript is adopted, and a relative's is left alone", () => {
    const { home } = scratchStore();
    const path = new Transcript().user('Go').save(home, 'sent to me.jsonl');
    const relative = JSON.stringify({ isSidechain: false, type: 'user', message: { role: 'user', parts: [] } });
    expect(claudeCode.adopt(path, readFileSync(path, 'utf8'), new Scanner())).toMatchObject([{ key: path }]);
    expect(claudeCode.adopt(path, relative, new Scanner())).toEqual([]);
  });

  test('a renamed transcript has the id that its lines state', async () => {
    const store = scratchStore();
    new Transcript().user('Go').save(store.home, `${PROJECT}/backup.jsonl`);
    expect((await store.read()).sessions).toMatchObject([{ nativeId: sessionId(1), parentId: null }]);
  });

  test('an id that looks like an option is never put in a command', () => {
    expect(claudeCode.resume({ nativeId: '--dangerously-skip-permissions' })).toHaveProperty('unavailable');
  });
});
