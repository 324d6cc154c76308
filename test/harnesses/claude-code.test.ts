import { describe, expect, test } from 'vitest';
import { outline, readOne, scratchStore } from '../support/claude-reading.ts';
import { CWD, putIn, START, sessionId, Transcript } from '../support/claude-store.ts';

const PNG = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'iVBORw0KGgo=' } };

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

  test.each([
    ['/compact straight after a rewind', () => ({ trigger: 'manual' }), ['Two', '2']],
    ['"Summarize from here"', () => ({ trigger: 'manual', messagesSummarized: 2 }), []],
    ['an automatic compaction', () => ({ trigger: 'auto' }), []],
    ['one that keeps the later turn', (uuids) => ({ trigger: 'manual', preservedMessages: { uuids } }), []],
  ])('a boundary that follows an earlier line: %s', async (_name, metadataOf, abandoned) => {
    const transcript = new Transcript().user('One').reply('1');
    const logicalParentUuid = transcript.leaf;
    transcript.user('Two').reply('2');
    const compactMetadata = metadataOf(transcript.lines.slice(2).map(({ uuid }) => uuid));
    transcript.line('system', { subtype: 'compact_boundary', parentUuid: null, logicalParentUuid, compactMetadata });
    const { timeline } = await readOne(transcript.user('Summary', { isCompactSummary: true }).user('Three'));
    expect(timeline.filter((event) => event.abandoned).map(({ text }) => text)).toEqual(abandoned);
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
