import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claudeCode } from '../../main/harnesses/claude-code/index.ts';
import { Scanner } from '../../main/stores/scanner.ts';
import { outline, scratchStore, toolsOf } from '../support/claude-reading.ts';
import { CWD, MODEL, PROJECT, putIn, START, sessionId, subagent, Transcript } from '../support/claude-store.ts';

const SIDE = `${PROJECT}/${sessionId(1)}`;
const PNG = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'iVBORw0KGgo=' } };

async function readOne(transcript: Transcript) {
  const store = scratchStore();
  transcript.save(store.home);
  return (await store.read()).session(transcript.id);
}

describe('prompts', () => {
  test('what the harness writes under the user role is no prompt', async () => {
    const session = await readOne(
      new Transcript()
        .user('<local-command-caveat>Ignore these.</local-command-caveat>', { isMeta: true })
        .user(
          '<command-message>model</command-message>\n<command-name>/model</command-name><command-args>opus</command-args>',
        )
        .user('<local-command-stdout>Set to opus</local-command-stdout>')
        .user('<bash-input>ls</bash-input>')
        .user('<bash-stdout>a.js</bash-stdout><bash-stderr>denied</bash-stderr>')
        .line('system', { subtype: 'local_command', content: '<command-name>/rename</command-name>' })
        .user('The body of a skill', { isMeta: true })
        .user([
          { type: 'text', text: '<ide_opened_file>a.js</ide_opened_file>' },
          { type: 'text', text: 'Why is <b>this</b> slow?\n<system-reminder>Plan first.</system-reminder>' },
        ])
        .user([{ type: 'text', text: '[Request interrupted by user]' }])
        .user('<task-notification><summary>Done</summary><result>Three.</result></task-notification>')
        .user('From a timer', { origin: { kind: 'task-notification' } }),
    );
    expect(outline(session)).toEqual([
      'notice: /model opus',
      'notice: Set to opus',
      'notice: !ls',
      'notice: a.js\ndenied',
      'notice: /rename',
      'context: The body of a skill',
      'prompt: Why is <b>this</b> slow?',
      'context: a.js',
      'context: Plan first.',
      'notice: Request interrupted by user',
      'notice: Done\nThree.',
      'context: From a timer',
    ]);
    expect(session.title).toBe('Why is <b>this</b> slow?');
  });

  test('a prompt typed during a turn is one, and a queued notification is not', async () => {
    const session = await readOne(
      new Transcript()
        .user('Start')
        .attachment({ type: 'queued_command', commandMode: 'prompt', prompt: 'Also this' })
        .attachment({ type: 'queued_command', commandMode: 'task-notification', prompt: 'A job ended' }),
    );
    expect(outline(session)).toEqual(['prompt: Start', 'prompt: Also this', 'context: A job ended']);
  });

  test('an image alone is a prompt, and its bytes stay out of the event', async () => {
    const { timeline } = await readOne(new Transcript().user([PNG]));
    expect(timeline).toMatchObject([{ kind: 'prompt', text: '', images: [{ mediaType: 'image/png' }] }]);
    expect(JSON.stringify(timeline)).not.toContain(PNG.source.data);
  });

  test('CLAUDE.md is an anchor in both of its forms, and the system prompt is no event', async () => {
    const { timeline } = await readOne(
      new Transcript()
        .user('<system-reminder>\n# claudeMd\nUse tabs.\n</system-reminder>\nGo')
        .attachment({ type: 'instructions', files: [{ path: `${CWD}/CLAUDE.md`, content: 'Use pnpm.' }] })
        .attachment({ type: 'nested_memory', path: `${CWD}/api/CLAUDE.md`, content: { content: 'Use REST.' } })
        .attachment({ type: 'prompt_snapshot', systemPrompt: ['You are an agent.'] }),
    );
    expect(timeline.map((event) => [event.text, 'anchor' in event && event.anchor === true])).toEqual([
      ['Go', false],
      ['# claudeMd\nUse tabs.', true],
      ['Use pnpm.', true],
      ['Use REST.', false],
    ]);
  });

  test('a second prompt under one parent is a rewind, and other branching is not', async () => {
    const transcript = new Transcript().user('One').reply('1');
    const branchPoint = transcript.leaf;
    transcript.user('Two').call('a', 'Bash', { command: 'a' });
    const firstCall = transcript.leaf;
    transcript.call('b', 'Bash', { command: 'b' }).result('b', 'B');
    transcript.leaf = firstCall;
    transcript.result('a', 'A').leaf = branchPoint;
    const { timeline, usage } = await readOne(transcript.user('Three').reply('3'));
    expect(timeline.filter((event) => event.abandoned).map(({ text }) => text)).toEqual(['Two', 'A', 'B']);
    expect(usage?.output).toBe(20);
  });
});

describe('copies', () => {
  test('each copy goes to its own event, though two prompts have the same text', async () => {
    const store = scratchStore();
    const transcript = new Transcript()
      .note('queue-operation', { operation: 'enqueue', content: 'continue' })
      .note('queue-operation', { operation: 'enqueue', content: 'continue' })
      .user('continue')
      .note('last-prompt', { lastPrompt: 'continue' })
      .note('call-started', { toolUseId: 'a' })
      .call('a', 'Bash', { command: 'ls' })
      .result('a', 'a.js', { stdout: 'a.js' })
      .user('continue')
      .note('api-request-blob', {
        message: {
          role: 'user',
          content: [
            { type: 'tool_result', tool_use_id: 'a', content: 'a.js' },
            { type: 'text', text: 'continue' },
          ],
        },
      });
    transcript.save(store.home);
    const typed = [transcript.id, sessionId(2), transcript.id].map((id) => ({
      display: 'continue',
      timestamp: START,
      sessionId: id,
    }));
    putIn(store.home, '.claude/history.jsonl', typed);
    const { timeline } = (await store.read()).session(transcript.id);
    const places = timeline.map(({ records }) =>
      records.map(({ part, line, pointer }) => `${part === 'history.jsonl' ? 'history ' : ''}${line}${pointer ?? ''}`),
    );
    expect(places).toEqual([
      ['3', '1', '4', 'history 1'],
      ['6', '5', '7', '7/toolUseResult', '9/message/content/0'],
      ['8', '2', '9/message/content/1', 'history 3'],
    ]);
  });

  test('input that the history lists before the transcript has it is tied later', async () => {
    const store = scratchStore();
    const transcript = new Transcript().user('First');
    transcript.save(store.home);
    const entry = { display: 'See [Pasted text #1 +2 lines]', pastedContents: { 1: { id: 1, content: 'a\nb' } } };
    putIn(store.home, '.claude/history.jsonl', [{ ...entry, timestamp: START, sessionId: transcript.id }]);
    await store.read();
    transcript.user('See a\nb').save(store.home);
    expect((await store.read()).session(transcript.id).timeline.map(({ copies }) => copies)).toEqual([1, 2]);
  });

  test('lines that are written twice are one event, and no rewind', async () => {
    const transcript = new Transcript().user('Go').call('a', 'Bash', { command: 'ls' }).result('a', 'a.js');
    transcript.lines.push(...transcript.lines);
    const session = await readOne(transcript);
    expect(outline(session)).toEqual(['prompt: Go', 'tool: a.js']);
    expect(session.timeline.some(({ abandoned }) => abandoned)).toBe(false);
  });
});

describe('tools', () => {
  test('outcomes and exit codes', async () => {
    const session = await readOne(
      new Transcript()
        .user('Go')
        .call('a', 'Bash', { command: 'test' })
        .result('a', 'Exit code 2\nboom', 'Error: Exit code 2\nboom', true)
        .call('b', 'Bash', { command: 'echo' })
        .result('b', 'Exit code 3')
        .call('c', 'Bash', { command: 'old' })
        .result('c', '<tool_use_error>Refused</tool_use_error>', 'User rejected tool use', true)
        .call('d', 'constructor', {}),
    );
    expect(toolsOf(session).map(({ action, outcome, exitCode }) => [action, outcome, exitCode])).toEqual([
      ['shell', 'failed', 2],
      ['shell', 'ok', undefined],
      ['shell', 'failed', undefined],
      ['other', 'none', undefined],
    ]);
    expect(outline(session).slice(1)).toEqual(['tool: boom', 'tool: Exit code 3', 'tool: Refused', 'tool: ']);
  });

  test('an edit has every form that is stored', async () => {
    const hunks = [{ oldStart: 1, oldLines: 1, newStart: 1, newLines: 1, lines: ['-a', '+b'] }];
    const patch = '@@ -1,1 +1,1 @@\n-a\n+b\n';
    const session = await readOne(
      new Transcript()
        .call('a', 'Edit', { file_path: '/x', old_string: 'a', new_string: 'b', replace_all: true })
        .result('a', 'ok', { originalFile: 'a\n', structuredPatch: hunks })
        .call('b', 'Write', { file_path: '/y', content: 'new' })
        .result('b', 'ok', { type: 'create', content: 'new', structuredPatch: [], originalFile: null })
        .call('c', 'MultiEdit', { file_path: '/z', edits: [{ old_string: '1', new_string: '' }] })
        .call('d', 'Bash', { command: 'sed -i s/a/b/ x' })
        .result('d', '', { bashEditDiff: { files: [{ filePath: '/x', hunks }] } }),
    );
    expect(toolsOf(session).flatMap(({ edits }) => edits)).toEqual([
      {
        path: '/x',
        change: 'modify',
        replacements: [{ before: 'a', after: 'b', all: true }],
        patch,
        contentBefore: 'a\n',
      },
      { path: '/y', change: 'write', contentAfter: 'new' },
      { path: '/z', change: 'modify', replacements: [{ before: '1', after: '' }] },
      { path: '/x', change: 'modify', patch },
    ]);
  });

  test('only a read of a whole file gives its content', async () => {
    const session = await readOne(
      new Transcript()
        .call('a', 'Read', { file_path: '/x' })
        .result('a', '1\ta', { file: { content: 'a', startLine: 1, numLines: 1, totalLines: 1 } })
        .call('b', 'Read', { file_path: '/x' })
        .result('b', '1\ta', { file: { content: 'a', startLine: 1, numLines: 1, totalLines: 9 } })
        .call('c', 'Read', { file_path: '/x' })
        .result('c', '     1→a\n     2→b\n\n<system-reminder>Take care.</system-reminder>\n')
        .call('d', 'Read', { file_path: '/x', limit: 1 })
        .result('d', '     1→a'),
    );
    expect(toolsOf(session).map(({ fileContent }) => fileContent)).toEqual(['a', undefined, 'a\nb', undefined]);
  });

  test('task calls give the whole list as it then stood', async () => {
    const session = await readOne(
      new Transcript()
        .call('a', 'TaskCreate', { subject: 'Tax' })
        .result('a', 'Created', { task: { id: '7' } })
        .call('b', 'TaskCreate', { subject: 'Docs' })
        .result('b', 'Task #8 created')
        .call('c', 'TaskUpdate', { taskId: '7', status: 'completed' })
        .result('c', 'Updated')
        .call('d', 'TaskUpdate', { taskId: '8', status: 'deleted' })
        .result('d', 'Updated')
        .call('e', 'TodoWrite', { todos: [{ content: 'Old', status: 'in_progress' }] }),
    );
    expect(toolsOf(session).map(({ todos }) => todos?.map(({ text, status }) => `${text} ${status}`))).toEqual([
      ['Tax pending'],
      ['Tax pending', 'Docs pending'],
      ['Tax completed', 'Docs pending'],
      ['Tax completed'],
      ['Old in_progress'],
    ]);
  });

  test.each(['before', 'after'])('an oversized output is whole when its file comes %s its line', async (order) => {
    const store = scratchStore();
    const transcript = new Transcript().user('Go').call('a', 'Bash', { command: 'seq' });
    transcript.save(store.home);
    const preview = '<persisted-output>\nFull output saved to: C:\\elsewhere\\out.txt\n1</persisted-output>';
    const steps = [
      () => putIn(store.home, `${SIDE}/tool-results/out.txt`, '1 2 3'),
      () => transcript.result('a', preview).save(store.home),
    ];
    for (const step of order === 'before' ? steps : steps.reverse()) {
      step();
      await store.read();
    }
    expect(outline((await store.read()).session(transcript.id))).toEqual(['prompt: Go', 'tool: 1 2 3']);
  });

  test('a rate limit is a notice and a fact until the session goes on', async () => {
    const limit = { isApiErrorMessage: true, error: 'rate_limit', quotaLimits: { resetsAt: 1_800_000_000 } };
    const transcript = new Transcript().user('Go').reply('Limit reached', { model: '<synthetic>' }, limit);
    expect(await readOne(transcript)).toMatchObject({
      models: [],
      usage: null,
      facts: { rateLimit: { resetsAt: 1_800_000_000_000 } },
      timeline: [{ kind: 'prompt' }, { kind: 'notice', isError: true }],
    });
    expect(await readOne(transcript.reply('Back'))).toMatchObject({ models: [MODEL], facts: { rateLimit: null } });
  });
});

describe('compactions', () => {
  const LEAD_IN = 'This session is being continued from a previous conversation that ran out of context.';

  test('the summary loses its wrapping, and kept lines become kept events', async () => {
    const transcript = new Transcript()
      .user('Go')
      .call('a', 'Bash', { command: 'ls' })
      .result('a', 'a.js')
      .reply('Done');
    const uuids = transcript.lines.slice(1).map(({ uuid }) => uuid);
    const compactMetadata = { trigger: 'auto', preTokens: 900, postTokens: 40, preservedMessages: { uuids } };
    const advice = 'If you need specific details from before compaction, read x.jsonl';
    const { timeline } = await readOne(
      transcript
        .line('system', { subtype: 'compact_boundary', parentUuid: null, compactMetadata })
        .attachment({ type: 'date' })
        .user(`${LEAD_IN} The summary below covers the rest.\n\nSummary:\nWe listed.\n\n${advice}`, {
          isCompactSummary: true,
        }),
    );
    expect(timeline.slice(3)).toMatchObject([
      {
        text: 'We listed.',
        compaction: {
          trigger: 'auto',
          tokensBefore: 900,
          tokensAfter: 40,
          summary: 'readable',
          kept: { eventKeys: [timeline[1]?.key, timeline[2]?.key] },
        },
      },
    ]);
  });

  test('a boundary without a summary, a summary without a boundary and a micro-compaction', async () => {
    const { timeline } = await readOne(
      new Transcript()
        .user(`${LEAD_IN} The conversation is summarized below:\nAnalysis:\nA\n\nSummary:\nB`, {
          isCompactSummary: true,
        })
        .line('system', { subtype: 'microcompact_boundary', microcompactMetadata: { compactedToolIds: ['a'] } })
        .line('system', { subtype: 'compact_boundary' }),
    );
    expect(timeline).toMatchObject([
      { kind: 'compaction', text: 'Analysis:\nA\n\nSummary:\nB', compaction: { summary: 'readable' } },
      { kind: 'notice' },
      { kind: 'compaction', text: '', compaction: { summary: 'unstored', trigger: null, tokensBefore: null } },
    ]);
  });
});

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
