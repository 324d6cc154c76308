import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { compress } from '@mongodb-js/zstd';
import { describe, expect, test } from 'vitest';
import { harnessNamed } from '../../main/harnesses/registry.ts';
import { Scanner } from '../../main/stores/scanner.ts';
import { gist, indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import {
  assistant,
  call,
  completed,
  count,
  done,
  event,
  id,
  indexLines,
  indexPaginated,
  indexThreads,
  item,
  line,
  meta,
  output,
  prompt,
  reply,
  rolloutPath,
  THREAD,
  TIME,
  user,
} from './codex-lines.ts';

const withCopies = (events) => events.map((each) => `${gist(each)} ×${each.copies}`);
const IMAGE = `data:image/png;base64,${'QUJD'.repeat(500)}`;

describe('finding rollouts', () => {
  test('a thread keeps its id when it is archived and then compressed', async () => {
    const { home, session, sessions, refresh, gists } = await indexLines(prompt('Hello'));
    const before = session().id;
    const archived = rolloutPath(home, THREAD, 'archived_sessions');
    mkdirSync(dirname(archived));
    renameSync(rolloutPath(home), archived);
    await refresh();
    put(`${archived}.zst`, await compress(readFileSync(archived)));
    rmSync(archived);
    await refresh();
    expect(sessions().map((each) => [each.id, each.sourceGone])).toEqual([[before, false]]);
    expect(gists()).toEqual(['prompt: Hello']);
  });

  test('the plain file wins over a compressed one, and CODEX_HOME is honoured', async () => {
    const elsewhere = scratch();
    const path = put(rolloutPath(elsewhere), [meta(), ...prompt('Old')]);
    put(`${path}.zst`, await compress(readFileSync(path)));
    put(path, [meta(), ...prompt('New')]);
    const { events } = await indexHome(scratch(), { storeEnv: { CODEX_HOME: join(elsewhere, '.codex') } });
    expect(events().map(gist)).toEqual(['prompt: New']);
  });

  test('the last name in the session index is the title, and the prompt history adds nothing', async () => {
    const { home, session, refresh, gists } = await indexLines(prompt('Hello'));
    expect(session().title).toBe('Hello');
    const names = [
      [THREAD, 'First'],
      [THREAD, 'Second'],
      [id(7), 'Another'],
    ];
    put(
      join(home, '.codex/session_index.jsonl'),
      names.map(([thread, name]) => ({ id: thread, thread_name: name })),
    );
    put(join(home, '.codex/history.jsonl'), [{ session_id: THREAD, ts: 1, text: 'Hello' }]);
    await refresh();
    expect([session().title, gists()]).toEqual(['Second', ['prompt: Hello']]);
  });

  test('a stray file is adopted by its first line', () => {
    const adopt = (first) => {
      const path = put(join(scratch(), 'copy.jsonl'), [first]);
      return harnessNamed('codex-cli').adopt(path, readFileSync(path, 'utf8'), new Scanner()).length;
    };
    expect([meta(), { id: THREAD, timestamp: TIME, instructions: null }, { type: 'user' }].map(adopt)).toEqual([
      1, 1, 0,
    ]);
  });
});

describe('messages', () => {
  test('the oldest files have bare items, and name their folder only to the model', async () => {
    const bare = [
      user('<environment_context>\nCurrent working directory: /work/old café\n</environment_context>'),
      user('List the files'),
      call('c', 'shell', { command: ['ls', 'my docs'] }),
      output('c', { content: JSON.stringify({ output: 'no', metadata: { exit_code: 2 } }) }),
      assistant('None.'),
    ].flatMap(({ payload }) => [{ record_type: 'state' }, payload]);
    const { session, gists, problems } = await indexThreads({
      [THREAD]: [{ id: THREAD, timestamp: TIME, instructions: 'Be brief' }, bare],
    });
    expect(gists().slice(1)).toEqual(['prompt: List the files', "shell ls 'my docs' failed", 'reply: None.']);
    expect(session()).toMatchObject({ cwd: '/work/old café', startedAt: TIME, usage: null, models: [] });
    expect(problems()).toEqual([]);
  });

  test('copies are tied, and words that are said twice stay two events', async () => {
    const exchange = [
      prompt('continue'),
      event('agent_message', { message: 'OK' }),
      count(1, 1),
      assistant('OK'),
      done('OK'),
    ].flat();
    const { events } = await indexLines(exchange, exchange);
    expect(withCopies(events())).toEqual([
      'prompt: continue ×2',
      'reply: OK ×3',
      'prompt: continue ×2',
      'reply: OK ×3',
    ]);
  });

  test('a reply is tied by its id where the copies differ, and reasoning part by part', async () => {
    const { events } = await indexPaginated(
      completed('Reasoning', { id: 'r', summary_text: ['One', 'Two'] }),
      completed('AgentMessage', { id: 'm', content: [{ type: 'Text', text: 'Here:' }] }),
      item('reasoning', { id: 'r', summary: [{ text: 'One' }, { text: 'Two' }], encrypted_content: 'gAAAAAx' }),
      item('reasoning', { summary: [], encrypted_content: 'gAAAAAy' }),
      item('message', { id: 'm', role: 'assistant', content: [{ text: 'Here: the plan' }] }),
    );
    expect(withCopies(events())).toEqual(['reasoning: One ×2', 'reasoning: Two ×2', 'reply: Here: the plan ×2']);
  });

  test('injected text is context, and AGENTS.md is an anchor', async () => {
    const { events } = await indexLines(
      item('message', {
        role: 'developer',
        content: [{ text: '<permissions instructions>x</permissions instructions>' }],
      }),
      user(
        '# AGENTS.md instructions for /work\n\n<INSTRUCTIONS>\nUse tabs.\n</INSTRUCTIONS>',
        '<environment_context>e</environment_context>',
      ),
      ['user_instructions', 'turn_aborted', 'subagent_notification', 'skill', 'not_yet_invented'].map((tag) =>
        user(`<${tag}>x</${tag}>`),
      ),
      user('<user_shell_command>\n<command>\nls\n</command>\n<result>\na.txt\n</result>\n</user_shell_command>'),
      prompt('Go'),
    );
    expect(events().map(({ kind, label, text, anchor }) => [kind, label, text, anchor ?? false])).toEqual([
      ['context', 'AGENTS.md', 'Use tabs.', true],
      ['context', 'Environment', 'e', false],
      ['context', 'AGENTS.md', 'x', true],
      ['context', 'Turn aborted', 'x', false],
      ['context', 'Subagent notification', 'x', false],
      ['context', 'Skill', 'x', false],
      ['context', 'Injected context', 'x', false],
      ['notice', 'Shell command', '$ ls\na.txt', false],
      ['prompt', undefined, 'Go', false],
    ]);
  });

  test('a display copy or a label decides what was typed, whatever the text looks like', async () => {
    const labelled = (text, kind) =>
      line('response_item', {
        ...user(text).payload,
        internal_chat_message_metadata_passthrough: { content_item_kinds: [kind] },
      });
    const { gists } = await indexLines(
      prompt('<skill>mine</skill>'),
      user('Warning: too many processes'),
      reply('Noted'),
      labelled('Plain words', 'goals.reminder'),
      labelled('<skill>also mine</skill>', 'user.text'),
      prompt('# Context from my IDE setup:\n\n## Active file: a.ts\n\n## My request for Codex:\nFix it'),
    );
    expect(gists()).toEqual([
      'prompt: <skill>mine</skill>',
      'context: Warning: too many processes',
      'reply: Noted',
      'context: Plain words',
      'prompt: <skill>also mine</skill>',
      'context: # Context from my IDE setup:\n\n## Active file: a.ts',
      'prompt: Fix it',
    ]);
  });

  test('image bytes stay out of every event', async () => {
    const image = { type: 'input_image', image_url: IMAGE };
    const message = user('<image name=[Image #1]>', image, '</image>', 'Look');
    const { events } = await indexLines(
      message,
      event('user_message', { message: 'Look', images: [IMAGE] }),
      call('a', 'view_image', { path: 'a.png' }),
      output('a', [image]),
      call('b', 'mcp__browser__shot', { compare: IMAGE }),
      output('b', JSON.stringify([{ type: 'image', data: 'QUJD'.repeat(500), mimeType: 'image/png' }])),
      item('image_generation_call', { status: 'completed', result: 'QUJD'.repeat(500) }),
      line('compacted', { message: '', replacement_history: [message.payload, { type: 'compaction' }] }),
    );
    expect(events().map(({ text, images }) => [text, images?.length ?? 0])).toEqual([
      ['Look', 1],
      ['', 1],
      ['[image]', 0],
      ['', 1],
      ['', 0],
    ]);
    expect(JSON.stringify(events())).not.toContain('QUJDQUJD');
  });

  test('a broken line and an unknown type cost only themselves', async () => {
    const { home, refresh, gists, problems, report } = await indexLines(
      prompt('a\u2028b'),
      line('novel', {}),
      event('novel'),
      completed('Novel'),
      item('constructor'),
    );
    appendFileSync(rolloutPath(home), `{"type":\n[1]\n${JSON.stringify(assistant('Still here'))}\n`);
    await refresh();
    expect(gists()).toEqual(['prompt: a\u2028b', 'reply: Still here']);
    expect(problems().map((problem) => problem.line)).toEqual([8, 9]);
    expect(Object.fromEntries(report().unknown)).toEqual({
      novel: 1,
      'event_msg/novel': 1,
      'event_msg/item_completed/Novel': 1,
      'response_item/constructor': 1,
    });
  });
});
