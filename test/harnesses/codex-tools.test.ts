import { describe, expect, test } from 'vitest';
import { call, completed, id, indexLines, indexPaginated, item, output, printed, ran, script } from './codex-lines.ts';

const PATCH = '*** Begin Patch\n*** Update File: a.ts\n@@\n-old\n+new\n*** End Patch';
const HUNK = '@@ -7 +7 @@\n-old\n+new\n';
const changed = (itemId) =>
  completed('FileChange', {
    id: itemId,
    status: 'completed',
    changes: { '/work/atlas/a.ts': { type: 'update', unified_diff: HUNK } },
  });

describe('direct calls', () => {
  test.each([
    [
      'exec_command',
      { cmd: 'make' },
      'Chunk ID: 1\nWall time: 1.5 seconds\nProcess exited with code 2\nOutput:\nno',
      { outcome: 'failed', exitCode: 2, durationMs: 1500 },
      'no',
    ],
    [
      'shell_command',
      { command: 'make' },
      'Exit code: 0\nOutput:\nExit code: 9',
      { outcome: 'ok', exitCode: 0 },
      'Exit code: 9',
    ],
    [
      'shell',
      { command: ['pwsh.exe', '-NoProfile', '-Command', 'make'] },
      '{"output":"no","metadata":{"exit_code":1}}',
      { outcome: 'failed', exitCode: 1 },
      'no',
    ],
    [
      'shell',
      { command: ['bash', '-lc', 'make'] },
      'exec command rejected by user',
      { outcome: 'failed' },
      'exec command rejected by user',
    ],
    [
      'exec_command',
      { cmd: 'make' },
      'Wall time: 3.2 seconds\naborted by user',
      { outcome: 'failed' },
      'Wall time: 3.2 seconds\naborted by user',
    ],
  ])('%s %j answered %j', async (name, args, answer, result, text) => {
    const [event] = (await indexLines(call('c', name, args), output('c', answer))).events();
    expect([event.tool, event.text]).toEqual([{ name, action: 'shell', command: 'make', ...result }, text]);
  });

  test('calls keep the order in which they were asked, even where a provider repeats an id', async () => {
    const run = (callId, cmd) => call(callId, 'exec_command', { cmd });
    const exit = (callId, code) => output(callId, `Exit code: ${code}\nOutput:\n`);
    const { gists } = await indexLines(
      run('0', 'a'),
      run('1', 'b'),
      exit('1', 1),
      exit('0', 0),
      run('0', 'c'),
      exit('0', 1),
      run('2', 'killed'),
    );
    expect(gists()).toEqual(['shell a ok', 'shell b failed', 'shell c failed', 'shell killed none']);
  });

  test('a slow command ends in a later poll', async () => {
    const { events } = await indexLines(
      call('a', 'exec_command', { cmd: 'make' }),
      output('a', 'Process running with session ID 7\nOutput:\nstart\n'),
      call('b', 'write_stdin', { session_id: 7 }),
      output('b', 'Process running with session ID 7\nOutput:\nmiddle\n'),
      call('c', 'write_stdin', { session_id: 7 }),
      output('c', 'Process exited with code 3\nOutput:\nend\n'),
    );
    expect(events().map(({ tool, text }) => [tool.outcome, tool.exitCode, text])).toEqual([
      ['failed', 3, 'start\nmiddle\nend\n'],
      ['ok', undefined, 'middle\n'],
      ['ok', undefined, 'end\n'],
    ]);
  });

  test('a patch is an edit in each of its forms', async () => {
    const { gists } = await indexLines(
      call('a', 'shell', { command: ['apply_patch', PATCH], workdir: '/work/atlas' }),
      call('b', 'exec_command', { cmd: `cd src && apply_patch <<'EOF'\n${PATCH}\nEOF` }),
      call('c', 'shell', { command: ['apply_patch', PATCH], workdir: 'C:\\lib' }),
      item('custom_tool_call', { name: 'apply_patch', call_id: 'd', input: PATCH }),
      output('d', 'apply_patch verification failed: no such lines'),
    );
    expect(gists()).toEqual(['edit a.ts none', 'edit src/a.ts none', 'edit C:\\lib\\a.ts none', 'edit a.ts failed']);
  });

  test('items add line numbers and the file that was read', async () => {
    const { events } = await indexPaginated(
      item('custom_tool_call', { name: 'apply_patch', call_id: 'a', input: PATCH }),
      changed('a'),
      call('b', 'exec_command', { cmd: 'cat b.ts' }),
      ran('b', 'cat b.ts', 0, {
        aggregated_output: 'whole\n',
        cwd: 'file:///work/my%20lib',
        parsed_cmd: [{ type: 'read', path: 'b.ts' }],
      }),
      output('b', 'Process exited with code 0\nOutput:\nwh…'),
    );
    const [edit, read] = events();
    expect(edit.tool.edits).toEqual([
      { path: 'a.ts', change: 'modify', patch: HUNK, replacements: [{ before: 'old', after: 'new' }] },
    ]);
    expect(read).toMatchObject({
      text: 'whole\n',
      copies: 2,
      tool: { action: 'shell', path: '/work/my lib/b.ts', fileContent: 'whole\n' },
    });
  });

  test('the other kinds of call', async () => {
    const { events } = await indexLines(
      item('local_shell_call', { call_id: 'a', action: { type: 'exec', command: ['ls'] } }),
      item('web_search_call', { status: 'completed', action: { query: 'tides' } }),
      item('tool_search_call', { call_id: 'b', arguments: { query: 'mail' } }),
      item('tool_search_output', { call_id: 'b', tools: [{ name: 'send' }] }),
      item('function_call', { call_id: 'c', namespace: 'mcp__box__', name: 'shell', arguments: '{"command":"x"}' }),
      call('d', 'spawn_agent', { message: 'Count' }),
      output('d', JSON.stringify({ agent_id: id(2) })),
    );
    expect(events().map(({ tool }) => tool)).toEqual([
      { name: 'local_shell', action: 'shell', command: 'ls', outcome: 'none' },
      { name: 'web_search', action: 'search', subject: 'tides', outcome: 'ok' },
      { name: 'tool_search', action: 'other', subject: 'mail', outcome: 'ok' },
      { name: 'mcp__box__shell', action: 'other', input: '{"command":"x"}', outcome: 'none' },
      { name: 'spawn_agent', action: 'delegate', subject: 'Count', outcome: 'ok', childKey: id(2) },
    ]);
  });
});

describe('code mode', () => {
  test('each wrapped call is an event, in the order asked, and the script is none', async () => {
    const { gists, events } = await indexPaginated(
      script(
        's',
        `// tools.exec_command({cmd: 'a comment'})
        await tools.update_plan({ plan: [{ step: 'Fix', status: 'in_progress' }] });
        const patch = \`${PATCH}\`;
        await tools.apply_patch(patch);
        await Promise.all([tools.exec_command({ cmd: 'slow' }), tools.exec_command({ cmd: 'fast' })]);`,
      ),
      changed('exec-1'),
      ran('exec-2', 'fast', 1),
      ran('exec-3', 'slow', 0),
      printed('s', 'completed'),
    );
    expect(gists()).toEqual(['todo ok', 'edit a.ts ok', 'shell slow ok', 'shell fast failed']);
    expect(events()[0].tool.todos).toEqual([{ text: 'Fix', status: 'in_progress' }]);
  });

  test('items tell what loops, branches and computed commands ran', async () => {
    const { gists } = await indexPaginated(
      script(
        's',
        `for (const cmd of list) await tools.exec_command({ cmd });
        if (broken) await tools.exec_command({ cmd: 'never' });
        await tools.exec_command({ cmd: 'last' });`,
      ),
      ran('exec-1', 'one', 0),
      ran('exec-2', 'two', 1),
      ran('exec-3', 'last', 0),
      printed('s', 'completed'),
      script('t', "await tools.exec_command({ cmd: 'ls ' + folder })"),
      ran('exec-4', 'ls src', 0),
      printed('t', 'completed'),
    );
    expect(gists()).toEqual(['shell one ok', 'shell two failed', 'shell last ok', 'shell ls src ok']);
  });

  test('without an item, a completed script does not vouch for its command', async () => {
    const run = (callId) => script(callId, `text(await tools.exec_command({ cmd: '${callId}' }))`);
    const { gists } = await indexLines(
      run('stated'),
      printed('stated', 'completed', '{"exit_code":4,"output":"no"}'),
      run('silent'),
      printed('silent', 'completed'),
      script('patch', `await tools.apply_patch(${JSON.stringify(PATCH)})`),
      printed('patch', 'failed', 'no such lines'),
      script('broken', 'await tools.('),
      printed('broken', 'failed', 'SyntaxError'),
      run('killed'),
    );
    expect(gists()).toEqual([
      'shell stated failed',
      'shell silent none',
      'edit a.ts failed',
      'other failed',
      'shell killed none',
    ]);
  });

  test('a command that outlasts its script is completed by its late item', async () => {
    const { gists } = await indexPaginated(
      script('s', "await tools.exec_command({ cmd: 'make' })"),
      printed('s', 'completed', 'started'),
      script('t', 'await tools.write_stdin({ session_id: 7 })'),
      ran('exec-1', 'make', 2),
      printed('t', 'completed'),
    );
    expect(gists()).toEqual(['shell make failed', 'other ok']);
  });
});
