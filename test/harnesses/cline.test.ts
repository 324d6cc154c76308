import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cline } from '../../main/harnesses/cline/index.ts';
import { Scanner } from '../../main/stores/scanner.ts';
import { countedIn, gist, indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';

const ID = '1780000000000';
const texts = (...words) => words.map((text) => ({ type: 'text', text }));
const putJson = (path, value) => put(path, JSON.stringify(value));

describe('session folders', () => {
  const prompt = (id, text) => ({ id, role: 'user', content: `<user_input mode="act">${text}</user_input>`, ts: 1000 });
  const metrics = { inputTokens: 1000, outputTokens: 50, cacheReadTokens: 700, cacheWriteTokens: 100 };
  const answer = (id, content) => ({ id, role: 'assistant', content, ts: 1000, metrics });

  function save(folder, id, messages, others = {}) {
    for (const [ending, value] of Object.entries(others)) putJson(join(folder, id, id + ending), value);
    return putJson(join(folder, id, `${id}.messages.json`), { version: 1, agent: 'lead', sessionId: id, messages });
  }

  async function read(messages, others) {
    const home = scratch();
    save(join(home, '.cline/data/sessions'), `${ID}_a`, messages, others);
    return indexHome(home);
  }

  test('each command of one call has its own outcome, and cached tokens are taken out of the input', async () => {
    const results = [
      { result: 'fine', success: true },
      { result: '', error: 'Command exited with code 7', success: false },
    ];
    const { events, sessions } = await read([
      answer('a', [{ type: 'tool_use', id: 't', name: 'run_commands', input: { commands: ['one', 'two'] } }]),
      { id: 'b', role: 'user', content: [{ type: 'tool_result', tool_use_id: 't', content: results }] },
      answer('c', [{ type: 'tool_use', id: 'u', name: 'submit_and_exit', input: { summary: 'Finished' } }]),
    ]);
    expect(events().map(gist)).toEqual(['shell one ok', 'shell two failed', 'reply: Finished']);
    expect(events()[1].tool.exitCode).toBe(7);
    expect(sessions()[0].usage).toEqual({ input: 400, output: 100, cacheRead: 1400, cacheWrite: 200 });
  });

  test('a basic compaction has no summary, and of a shortened message keeps only what is left', async () => {
    const messages = [prompt('a', 'One'), answer('b', 'A long answer'), prompt('c', 'Two')];
    const compaction = { source_message_count: 2, messages: [messages[0], answer('b', 'A long')] };
    const { events } = await read(messages, { '.compaction.json': compaction });
    expect(events().map(({ kind }) => kind)).toEqual(['prompt', 'reply', 'compaction', 'prompt']);
    expect(events()[2].compaction).toMatchObject({
      summary: 'none',
      kept: { eventKeys: [events()[0].key], texts: ['A long'] },
    });
  });

  test('a restored checkpoint inherits what it copied, in a folder that the environment names', async () => {
    const folder = scratch();
    const shared = [prompt('a', 'One'), answer('b', '1')];
    save(folder, `${ID}_a`, shared);
    save(folder, `${ID}_b`, [...shared, prompt('c', 'Two')], {
      '.json': { metadata: { restoredFromSessionId: `${ID}_a` } },
    });
    const { sessions, events } = await indexHome(scratch(), { storeEnv: { CLINE_SESSION_DATA_DIR: folder } });
    const restored = sessions().find(({ parentId }) => parentId);
    expect(events(restored).map(gist)).toEqual(['prompt: One (inherited)', 'reply: 1 (inherited)', 'prompt: Two']);
    expect([restored.usage, cline.watched(folder)]).toEqual([null, [folder]]);
  });

  test('a fork without its manifest inherits what it copied, though its parent went on later', async () => {
    const home = scratch();
    const folder = join(home, '.cline/data/sessions');
    const shared = [prompt('a', 'One'), answer('b', '1')];
    save(folder, `${ID}_z`, [...shared, { ...prompt('d', 'Three'), ts: 9000 }]);
    save(folder, `${Number(ID) + 1}_a`, [...shared, prompt('c', 'Two')]);
    const indexed = await indexHome(home);
    expect(countedIn(indexed)).toEqual({ tokens: 1050, requests: 1, events: 4 });
    expect(indexed.sessions().find(({ relation }) => relation === 'fork').title).toBe('Two');
  });

  test("a stray messages file is adopted, and another program's JSON is not", () => {
    const path = save(scratch(), `${ID}_a`, []);
    expect(cline.adopt(path, readFileSync(path, 'utf8'), new Scanner())).toMatchObject([{ key: path }]);
    expect(cline.adopt(path, '{"sessionId":"x","messages":[]}', new Scanner())).toEqual([]);
  });
});

describe('task folders', () => {
  const STORAGE = 'Library/Application Support/Cursor/User/globalStorage/saoudrizwan.claude-dev';
  const say = (kind, text, fields) => ({
    type: 'say',
    say: kind,
    text: text.trim ? text : JSON.stringify(text),
    ...fields,
  });
  const sent = (...words) => ({ role: 'user', content: texts(...words) });
  const got = (words) => ({ role: 'assistant', content: texts(words) });

  function read(panel, api, files = {}) {
    const home = scratch();
    const timed = panel?.map((message, index) => ({ ts: Number(ID) + index, ...message }));
    const all = { 'ui_messages.json': timed, 'api_conversation_history.json': api, ...files };
    for (const [name, value] of Object.entries(all)) if (value) putJson(join(home, STORAGE, 'tasks', ID, name), value);
    return indexHome(home);
  }

  const PANEL = [
    say('task', 'Fix @/a.js'),
    say('text', 'Look first.\n\nReading.'),
    { type: 'ask', ask: 'command', text: 'npm testREQ_APP' },
    say('command_output', 'FAIL'),
    say('completion_result', 'Deleted on resumeHAS_CHANGES'),
    say('user_feedback', 'go on'),
    say('completion_result', 'Done'),
    say('user_feedback', 'go on'),
  ];
  const API = [
    sent(
      "<task>\nFix 'a.js' (see below for file content)\n</task>",
      '<environment_details>\n# Current Working Directory (/w/a (1)) Files\n',
    ),
    got(
      '<thinking>\nLook first.\n</thinking>\nReading.\n<execute_command>\n<command>npm test</command>\n</execute_command>',
    ),
    sent(
      "[execute_command for 'npm test'] Result:",
      'Command failed with exit code 2.\nOutput:\nFAIL',
      '<user_message>go on</user_message>',
    ),
    got('<attempt_completion>\n<result>Done</result>\n</attempt_completion>'),
    sent('[attempt_completion] Result:\nThe user has provided feedback on the results.\n<feedback>go on</feedback>'),
  ];

  test('two incomplete files without ids give each event once', async () => {
    const { events, sessions, report } = await read(PANEL, API);
    expect(events().map((event) => `${gist(event)} ×${event.copies}`)).toEqual([
      'prompt: Fix @/a.js ×2',
      'reasoning: Look first. ×2',
      'reply: Reading. ×2',
      'shell npm test failed ×2',
      'reply: Deleted on resume ×1',
      'prompt: go on ×2',
      'reply: Done ×2',
      'prompt: go on ×2',
    ]);
    expect([sessions()[0].cwd, report().unknown]).toEqual(['/w/a (1)', []]);
    expect(cline.resume(sessions()[0].facts)).toEqual({ unavailable: expect.stringContaining('History panel') });
  });

  test('either file alone still gives its prompts and calls', async () => {
    const outline = async (...files) =>
      (await read(...files))
        .events()
        .flatMap((event) => (event.tool ? gist(event) : event.kind === 'prompt' ? 'prompt' : []));
    expect(await outline(PANEL, undefined)).toEqual(['prompt', 'shell npm test none', 'prompt', 'prompt']);
    expect(await outline(undefined, API)).toEqual(['prompt', 'shell npm test failed', 'prompt', 'prompt']);
  });

  test('tags in a file that is written or read are no calls and no prompts', async () => {
    const content = '<content>x</content>\n<read_file><path>b</path></read_file>';
    const { events } = await read(undefined, [
      got(`<write_to_file>\n<path>a</path>\n<content>\n${content}\n</content>\n</write_to_file>`),
      sent("[write_to_file for 'a'] Result:\nThe user denied this operation."),
      { role: 'assistant', content: [{ type: 'tool_use', id: 't', name: 'read_file', input: { path: 'c' } }] },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 't', content: '<task>not typed</task>' }] },
    ]);
    expect(events().map(gist)).toEqual(['edit a failed', 'read c ok']);
    expect(events()[0].tool.edits).toEqual([{ path: 'a', change: 'write', contentAfter: content }]);
  });

  test('a cut without a summary keeps what lies past the range, and a declined summary is no compaction', async () => {
    const later = say('text', 'Later', { conversationHistoryDeletedRange: [2, 3] });
    const declined = [{ type: 'ask', ask: 'condense', text: 'Not wanted' }, say('user_feedback', 'No')];
    const overrides = [[0, [0, [[0, [[Number(ID), 'text', ['[Stock line]'], []]]]]]]];
    const { events } = await read([...PANEL, ...declined, later], API, { 'context_history.json': overrides });
    const compactions = events().filter(({ kind }) => kind === 'compaction');
    const keys = [1, 2, 3, 7].map((seq) => events()[seq].key);
    expect(compactions).toMatchObject([
      { text: '', compaction: { summary: 'none', kept: { eventKeys: keys, texts: ['[Stock line]'] } } },
    ]);
  });

  test("usage takes in subagents' and deleted requests, and a checklist gives the todos", async () => {
    const spent = { tokensIn: 10, tokensOut: 1 };
    const { sessions, events } = await read([
      say('task', 'Go'),
      ...['api_req_started', 'subagent_usage', 'deleted_api_reqs'].map((kind) => say(kind, spent)),
      say('api_req_started', { request: 'Never answered' }),
      say('task_progress', '- [x] One\n- [ ] Two'),
    ]);
    expect(sessions()[0].usage).toEqual({ input: 30, output: 3, cacheRead: null, cacheWrite: null });
    expect(events()[1].tool.todos).toEqual([
      { text: 'One', status: 'completed' },
      { text: 'Two', status: 'pending' },
    ]);
  });

  test("a task's settings are never listed, nor a relative's tasks", () => {
    const root = scratch();
    for (const path of [`${ID}/ui_messages.json`, `${ID}/settings.json`, '0b6f-a1/ui_messages.json'])
      putJson(join(root, 'tasks', path), []);
    expect(cline.discover(root, new Scanner()).flatMap(({ parts }) => parts.map(({ name }) => name))).toEqual([
      `tasks/${ID}/ui_messages.json`,
    ]);
  });
});
