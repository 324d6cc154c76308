import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hermes } from '../../main/harnesses/hermes/index.ts';
import { insertRow, openSampleDatabase } from '../../main/harnesses/hermes/sample.ts';
import { readHistory } from '../../main/index/query/events.ts';
import { Scanner } from '../../main/stores/scanner.ts';
import { openDatabase } from '../../main/stores/sqlite.ts';
import { gist, indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';

const user = (content, fields) => ({ role: 'user', content, ...fields });
const assistant = (content, fields) => ({ role: 'assistant', content, ...fields });
const shell = (id, output) => [
  assistant('', {
    tool_calls: JSON.stringify([{ id, function: { name: 'terminal', arguments: `{"command":"${id}"}` } }]),
  }),
  { role: 'tool', tool_call_id: id, content: output },
];
const summary = (text) =>
  `[CONTEXT COMPACTION — REFERENCE ONLY] Preamble.\n${text}\n\n--- END OF CONTEXT SUMMARY — respond ---`;
const compacted = (rows) => rows.map((row) => ({ ...row, active: 0, compacted: 1 }));

/** Its connection stays open in WAL mode, as a running Hermes's does. Every row gets a new time, as in 0.18. */
function store(folder = '.hermes') {
  const home = scratch();
  const db = openSampleDatabase(join(home, folder));
  db.pragma('journal_mode = WAL');
  onTestFinished(() => db.close());
  let clock = 1_780_000_000;
  const say = (session_id, rows) => {
    for (const row of rows) insertRow(db, 'messages', { session_id, timestamp: ++clock, ...row });
  };
  const add = (id, rows, fields) => {
    insertRow(db, 'sessions', { id, source: 'cli', started_at: ++clock, ...fields });
    say(id, rows);
  };
  const sources = () => hermes.discover(join(home, folder), new Scanner());
  return { home, db, add, say, sources };
}

async function read(rows) {
  const { home, add } = store();
  add('a', rows);
  return (await indexHome(home)).events();
}

const keptBy = (events, compaction) =>
  compaction.compaction.kept.eventKeys.map((key) => gist(events.find((event) => event.key === key)));

describe('copies', () => {
  test('copies with new times are found by position, and words said twice stay two prompts', async () => {
    const head = [user('continue'), assistant('One')];
    const tail = (output) => [user('continue'), ...shell('c1', output)];
    const events = await read([
      ...compacted([...head, user('Middle'), assistant('Two'), ...tail('{"output":"whole","exit_code":1}')]),
      ...compacted([...head, assistant(summary('First')), ...tail('[terminal] ran c1'), assistant('Three')]),
      ...[user(summary('Second')), assistant('Three'), user('continue')],
    ]);
    expect(events.map((event) => `${gist(event)} ×${event.copies}`)).toEqual([
      'prompt: continue ×2',
      'reply: One ×2',
      'prompt: Middle ×1',
      'reply: Two ×1',
      'prompt: continue ×2',
      'shell c1 failed ×2',
      'compaction: First ×1',
      'reply: Three ×2',
      'compaction: Second ×1',
      'prompt: continue ×1',
    ]);
    expect(events[5].text).toBe('whole');
    expect(keptBy(events, events[6])).toEqual([
      'prompt: continue',
      'reply: One',
      'prompt: continue',
      'shell c1 failed',
    ]);
    expect(keptBy(events, events[8])).toEqual(['reply: Three']);
  });

  test('the original of a kept tail is not undone, and a summary merged into it is split off', async () => {
    const merged = `[PRIOR CONTEXT — for reference only]\nTail\n\n[END OF PRIOR CONTEXT — COMPACTION SUMMARY BELOW]\n\n${summary('Sum')}`;
    const events = await read([
      ...compacted([user('Start')]),
      user('Undone', { active: 0 }),
      assistant('Tail', { active: 0, message_uid: 'u' }),
      assistant(merged, { message_uid: 'u' }),
    ]);
    expect(events.map(gist)).toEqual(['prompt: Start', 'prompt: Undone (abandoned)', 'reply: Tail', 'compaction: Sum']);
    expect(keptBy(events, events[3])).toEqual(['reply: Tail']);
  });

  test('a parent id has four meanings, and copied history is inherited', async () => {
    const { home, add } = store();
    const [one, two] = [
      [user('One'), assistant('1')],
      [user('Two'), assistant('2')],
    ];
    const child = (config) => ({ parent_session_id: 'a', model_config: JSON.stringify(config) });
    add('a', [...one, user('Lost'), assistant('0'), ...two], { end_reason: 'compression' });
    add('fork', [...one, user('Other')], child({ _branched_from: 'a' }));
    add('next', [...one, user(summary('Sum')), ...two, user('Two')], child({ _delegate_from: 'elsewhere' }));
    add('helper', [user('Task')], child({ _delegate_from: 'a' }));
    add('reset', [user('One')], child({ _reset_from: 'a' }));
    add('unmarked', [user('Task')], { ...child({}), source: 'subagent' });
    const { sessions, events, db } = await indexHome(home);
    const own = (session) => events(session).flatMap((event) => (event.inherited ? [] : event.text));
    expect(sessions().map((session) => [session.nativeId, session.relation, own(session)])).toEqual([
      ['a', null, ['One', '1', 'Lost', '0', 'Two', '2']],
      ['fork', 'fork', ['Other']],
      ['next', 'continuation', ['Sum', 'Two']],
      ['helper', 'subagent', ['Task']],
      ['reset', null, ['One']],
      ['unmarked', 'subagent', ['Task']],
    ]);
    const history = readHistory(db, sessions()[2]);
    expect(history.map(({ text }) => text)).toEqual(['One', '1', 'Lost', '0', 'Two', '2', 'Sum', 'Two']);
    expect(keptBy(history, history[6])).toEqual(['prompt: One', 'reply: 1', 'prompt: Two', 'reply: 2']);
  });
});

describe('the database', () => {
  test('a change in the WAL, by a new row or in place, restamps that session alone', () => {
    const { db, add, say, sources } = store();
    add('a', [user('A')]);
    add('b', [user('B')]);
    const changedBy = (change) => {
      const before = sources().map(({ parts }) => parts[0].stamp);
      change();
      return sources().flatMap(({ parts, hints }, at) => (parts[0].stamp === before[at] ? [] : hints.sessionId));
    };
    expect(changedBy(() => say('b', [assistant('More')]))).toEqual(['b']);
    expect(changedBy(() => db.exec("UPDATE messages SET active = 0 WHERE session_id = 'a'"))).toEqual(['a']);
  });

  test('a session longer than a page is read whole, and no key leaves the database', async () => {
    const { db, add, sources } = store();
    db.exec('ALTER TABLE sessions ADD billing_base_url');
    const secrets = { model_config: '{"api_key":"SECRET"}', billing_base_url: 'https://u:SECRET@example.invalid' };
    db.transaction(() =>
      add(
        'a',
        Array.from({ length: 1001 }, (_, at) => user(`${at}`)),
        secrets,
      ),
    )();
    const rows = [...(await hermes.readRows(sources()[0].parts[0]))];
    expect(rows.filter(({ row }) => row.startsWith('messages/'))).toHaveLength(1001);
    expect(JSON.stringify(rows)).not.toContain('SECRET');
  });

  test('usage is the table by model where it has rows, else the row of the session, and never both', async () => {
    const { home, db, add } = store();
    db.exec('CREATE TABLE session_model_usage (session_id, model, task, input_tokens, output_tokens)');
    db.exec("INSERT INTO session_model_usage VALUES ('a', 'x', '', 100, 10), ('a', 'y', 'title_generation', 5, 1)");
    for (const id of ['a', 'b']) add(id, [user(id)], { input_tokens: 100, output_tokens: 10 });
    add('c', [user('c')], { input_tokens: 0, output_tokens: 0 });
    expect((await indexHome(home)).sessions().map(({ usage }) => usage && [usage.input, usage.output])).toEqual([
      [105, 11],
      [100, 10],
      null,
    ]);
  });

  test('a sum counts as the requests that it holds, and as a lower bound where it does not say', async () => {
    const { home, db, add } = store();
    db.exec('CREATE TABLE session_model_usage (session_id, model, task, api_call_count, input_tokens)');
    db.exec("INSERT INTO session_model_usage VALUES ('a', 'x', '', 13, 100), ('a', 'x', 'title_generation', 1, 5)");
    for (const id of ['a', 'b']) add(id, [user(id)], { input_tokens: 100 });
    const { engine, sessions } = await indexHome(home);
    const usages = await Promise.all(sessions().map(({ id }) => engine.run('usageOfSession', id)));
    expect(usages).toMatchObject([
      { listedRequests: 2, report: { total: { requests: 14, unpricedRequests: 14, uncountedSums: 0 } } },
      { listedRequests: 1, report: { total: { requests: 1, uncountedSums: 1 } } },
    ]);
  });

  test("Hermes's own openings are context, and a reply can live in its Codex items alone", async () => {
    const { home, db, add } = store();
    db.exec('ALTER TABLE messages ADD codex_message_items');
    const items = JSON.stringify([{ type: 'message', content: [{ type: 'output_text', text: 'Only here' }] }]);
    add('a', [user('[ASYNC DELEGATION] done'), assistant('', { codex_message_items: items })]);
    expect((await indexHome(home)).events().map(gist)).toEqual([
      'context: [ASYNC DELEGATION] done',
      'reply: Only here',
    ]);
  });

  test("a profile is found and resumed as such, and another program's state.db is left alone", async () => {
    const { home, add } = store('AppData/Local/hermes/profiles/work');
    add('a', [user('A')]);
    const [session] = (await indexHome(home)).sessions();
    expect(hermes.resume(session.facts)).toEqual({ command: ['hermes', '--profile', 'work', '--resume', 'a'] });
    const [other, scanner] = [scratch(), new Scanner()];
    openDatabase(join(other, 'state.db')).exec('CREATE TABLE sessions (id)').close();
    expect([hermes.discover(other, scanner), scanner.problems]).toEqual([[], []]);
  });

  test('older files are read only for ids that the database lacks', async () => {
    const { home, add } = store();
    const [known, inDocument, inLog] = ['1', '2', '3'].map((last) => `20260309_100000_abcde${last}`);
    add(known, [user('From the database')]);
    for (const id of [known, inDocument]) {
      put(
        join(home, `.hermes/sessions/session_${id}.json`),
        JSON.stringify({ session_id: id, messages: [user('From a document')] }),
      );
    }
    put(join(home, `.hermes/sessions/${inLog}.jsonl`), [{ role: 'session_meta' }, user('From a log')]);
    expect(
      (await indexHome(home))
        .sessions()
        .map(({ nativeId, title }) => [nativeId, title])
        .sort(),
    ).toEqual([
      [known, 'From the database'],
      [inDocument, 'From a document'],
      [inLog, 'From a log'],
    ]);
  });
});
