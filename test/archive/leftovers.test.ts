/** A session's best record is lost, and a poorer one stays. */
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { transcriptLine } from '../support/cursor.ts';
import { countedIn, gist, writeSample } from '../support/indexed.ts';
import { fileIn, put, scratch } from '../support/scratch.ts';
import { asText } from '../support/transcript.ts';
import { archived, rebuilt } from './support.ts';

const STEPS = [
  { kind: 'prompt', text: 'continue' },
  { kind: 'reasoning', text: 'The tests first.' },
  { kind: 'shell', command: 'npm test', output: '3 passed', exitCode: 0 },
  { kind: 'todos', todos: [{ text: 'Plot the tides', status: 'pending' }] },
  { kind: 'reply', text: 'They pass.' },
  { kind: 'prompt', text: 'continue' },
  { kind: 'reply', text: 'Plotted.' },
];

function shown({ sessions, events }) {
  return sessions().map((session) => {
    const { id, relation, title, cwd, usage } = session;
    return { id, relation, title, cwd, usage, events: events(session) };
  });
}

describe.each([
  ['cursor', /state\.vscdb$/],
  ['cursor-cli', /store\.db$/],
])('%s without its database', (harness, database) => {
  async function withMirrorAlone() {
    const home = scratch();
    await writeSample(home, harness, STEPS, { title: 'Tides' });
    const indexed = await archived(home);
    const before = shown(indexed);
    rmSync(fileIn(home, database));
    await indexed.archive();
    return { home, indexed, before, mirror: fileIn(home, /\.jsonl$/) };
  }

  test('is shown whole from the copy, until the database is back', async () => {
    const { home, indexed, before } = await withMirrorAlone();
    expect(before).toMatchObject([{ title: 'Tides', cwd: '/work/atlas' }]);
    expect(shown(indexed)).toEqual(before);
    const again = await rebuilt(home, indexed);
    expect(shown(again)).toEqual(before);
    expect(again.sessions()[0].sourceGone).toBe(true);
    await writeSample(home, harness, STEPS, { title: 'Tides' });
    await again.archive();
    expect(again.sessions()).toMatchObject([{ relation: null, sourceGone: false }]);
  });

  test('counts what its mirror adds, though the same was typed before', async () => {
    const { home, indexed, mirror } = await withMirrorAlone();
    appendFileSync(mirror, asText([transcriptLine('user', '<user_query>\ncontinue\n</user_query>')]));
    await indexed.archive();
    expect(indexed.sessions().reduce((sum, { prompts }) => sum + prompts, 0)).toBe(3);
    expect(countedIn(indexed).events).toBe(STEPS.length + 1);
    expect(countedIn(await rebuilt(home, indexed)).events).toBe(STEPS.length + 1);
  });

  test.each([1, 0])('counts each event once after its mirror is cut to %i lines', async (left) => {
    const { indexed, mirror } = await withMirrorAlone();
    const lines = readFileSync(mirror, 'utf8').split(/(?<=\n)/);
    put(mirror, lines.slice(0, left).join(''));
    await indexed.archive();
    expect(countedIn(indexed).events).toBe(STEPS.length);
  });

  test('is forgotten with its mirror', async () => {
    const { indexed, mirror } = await withMirrorAlone();
    expect((await indexed.engine.run('forget', indexed.sessions()[0].id)).remainingFiles).toEqual([mirror]);
    expect(indexed.engine.context.archive().prepare('SELECT n FROM chunks').all()).toEqual([]);
    await indexed.archive();
    expect(indexed.sessions()).toEqual([]);
  });
});

test('what a mirror gained after its database went outlasts a cut', async () => {
  const home = scratch();
  await writeSample(home, 'cursor', [STEPS[0], STEPS.at(-1)]);
  const indexed = await archived(home);
  rmSync(fileIn(home, /state\.vscdb$/));
  await indexed.archive();
  const mirror = fileIn(home, /\.jsonl$/);
  const [first] = readFileSync(mirror, 'utf8').split(/(?<=\n)/);
  appendFileSync(mirror, asText([transcriptLine('user', '<user_query>\nzebra\n</user_query>')]));
  await indexed.archive();
  put(mirror, first);
  await indexed.archive();
  expect(shown(indexed).flatMap(({ events }) => events.map(gist))).toContain('prompt: zebra');
});

describe('a Cline task', () => {
  const say = (kind, text, at) => ({ ts: 1780000000000 + at, type: 'say', say: kind, text });
  const message = (role, text) => ({ role, content: [{ type: 'text', text }] });
  const PANEL = [
    ['task', 'Test it'],
    ['api_req_started', '{"tokensIn":100,"tokensOut":5}'],
    ['reasoning', 'With npm.'],
    ['command', 'npm test'],
    ['api_req_started', '{"tokensIn":200,"tokensOut":5}'],
    ['text', 'They pass.'],
  ].map(([kind, text], at) => say(kind, text, at));
  const API = [
    message('user', '<task>\nTest it\n</task>'),
    message('assistant', '<execute_command>\n<command>npm test</command>\n</execute_command>'),
    message('user', "[execute_command for 'npm test'] Result:\n3 passed"),
    message('assistant', 'They pass.'),
  ];
  const FILES = { 'ui_messages.json': PANEL, 'api_conversation_history.json': API };

  async function task() {
    const home = scratch();
    const pathOf = (name) => join(home, '.cline/data/tasks/1780000000000', name);
    for (const [name, value] of Object.entries(FILES)) put(pathOf(name), JSON.stringify(value));
    return { indexed: await archived(home), pathOf };
  }

  test.each(Object.keys(FILES))('without %s is shown whole from the copy, and can be restored', async (name) => {
    const { indexed, pathOf } = await task();
    const before = shown(indexed);
    rmSync(pathOf(name));
    await indexed.archive();
    expect(shown(indexed)).toEqual(before);
    expect((await indexed.engine.run('restore', before[0].id)).written).toEqual([pathOf(name)]);
    await indexed.archive();
    expect(shown(indexed)).toEqual(before);
    expect(indexed.sessions()[0].sourceGone).toBe(false);
  });

  test('that never had one of its files stays live, though its copy has no rank', async () => {
    const home = scratch();
    put(join(home, '.cline/data/tasks/1780000000000/ui_messages.json'), JSON.stringify(PANEL));
    const indexed = await archived(home);
    indexed.engine.context
      .archive()
      .exec(`UPDATE versions SET source = json_remove(source, '$.rank'), stamp = 'older'`);
    expect((await rebuilt(home, indexed)).sessions()).toMatchObject([{ sourceGone: false }]);
  });

  test('whose panel is emptied counts each event and token once', async () => {
    const { indexed, pathOf } = await task();
    put(pathOf('ui_messages.json'), '[]');
    await indexed.archive();
    expect(countedIn(indexed)).toEqual({ tokens: 310, requests: 2, events: 4 });
    const version = indexed.sessions().find(({ relation }) => relation === 'version');
    expect(indexed.events(version).flatMap((event) => (event.inherited ? [] : gist(event)))).toEqual([
      'reasoning: With npm.',
    ]);
  });
});

test('a poorer record does not make a plan read the manifests of other deleted sessions', async () => {
  const home = scratch();
  await writeSample(home, 'cursor-cli', STEPS, { id: 'deleted' });
  const indexed = await archived(home);
  rmSync(join(home, '.cursor'), { recursive: true });
  await writeSample(home, 'cursor-cli', STEPS);
  rmSync(fileIn(home, /store\.db$/));
  await indexed.archive();
  const before = shown(indexed);
  indexed.engine.context
    .archive()
    .exec(`UPDATE versions SET source = 'fails if it is read' WHERE key LIKE '%deleted%'`);
  await indexed.refresh();
  expect(shown(indexed)).toEqual(before);
});
