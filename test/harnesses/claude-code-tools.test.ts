import { describe, expect, test } from 'vitest';
import { outline, readOne, scratchStore, toolsOf } from '../support/claude-reading.ts';
import { MODEL, PROJECT, putIn, sessionId, Transcript } from '../support/claude-store.ts';

const SIDE = `${PROJECT}/${sessionId(1)}`;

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
