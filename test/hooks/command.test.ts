import { execFile } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { savedDigest } from '../../main/index/checkpoint-rows.ts';
import { peekAtIndex } from '../../main/index/database.ts';
import { sessionIdOf } from '../../main/index/session-id.ts';
import { BIN, cleanEnv, commandLine } from '../support/cli.ts';
import { indexHome } from '../support/indexed.ts';
import { connectMcp } from '../support/mcp.ts';
import { put } from '../support/scratch.ts';
import { fillContext, GOAL, hookWorld, RULE, uuid, WORK } from './support.ts';

function feed(program, args, input) {
  return new Promise((resolve) => {
    const child = execFile(program, args, { env: cleanEnv() }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(typeof input === 'string' ? input : JSON.stringify(input));
  });
}

/** Runs the line that `hooks install` wrote, as the harness would. */
function installedHook(file, event, input) {
  const { command } = JSON.parse(readFileSync(file, 'utf8')).hooks[event][0].hooks[0];
  return feed('/bin/sh', ['-c', command], { ...input, hook_event_name: event });
}

const followedUp = (dataDir, family, key) =>
  expect
    .poll(() => peekAtIndex(dataDir, (db) => savedDigest(db, sessionIdOf(family, key))), { timeout: 30_000 })
    .toBeDefined();

test('Claude Code passes the threshold, and of three Codex sessions that start at once, one picks it up', async () => {
  const { home, dataDir, cwd, write } = hookWorld();
  const cli = commandLine(home, { dataDir });
  const [claude, codex] = await cli.json('hooks', 'install', 'claude', 'codex');
  const input = await write('claude-code', 1, WORK);
  fillContext(input.transcript_path, 130_000);
  const stopped = await installedHook(claude.path, 'Stop', { ...input, stop_hook_active: false });
  expect(JSON.parse(stopped.stdout)).toEqual({ decision: 'block', reason: expect.stringContaining('130,000 tokens') });
  await followedUp(dataDir, 'claude-code', input.session_id);

  const { call } = await connectMcp(home, cwd, { dataDir });
  const [, session] = /session "(\w+)"/.exec(JSON.parse(stopped.stdout).reason);
  expect(await call('save_handoff', { session, note: 'The counter lives in session.ts.' })).toMatch(/^Saved/);

  // The indexer is in the middle of a batch.
  const { db } = await indexHome(home, { dataDir });
  db.exec('BEGIN; DELETE FROM scans');
  const start = (number) =>
    installedHook(codex.path, 'SessionStart', {
      session_id: uuid(number),
      transcript_path: null,
      cwd,
      source: 'startup',
    });
  const outputs = (await Promise.all([2, 3, 4].map(start))).map(({ stdout }) => stdout);
  db.exec('ROLLBACK');
  const briefed = outputs.filter((output) => output.includes('# Baton'));
  expect(briefed).toHaveLength(1);
  expect(JSON.parse(briefed[0]).hookSpecificOutput.additionalContext).toMatch(
    new RegExp(
      `session of Claude Code.*> ${GOAL}.*attempt counter.*lives in session.ts.*- ${RULE}.*\`npm test\` fails.*src/upload.ts`,
      's',
    ),
  );
  const takenBy = sessionIdOf('codex', uuid(2 + outputs.indexOf(briefed[0])));
  expect(await cli.json('checkpoint', input.session_id)).toMatchObject({ status: 'picked_up', handoff: { takenBy } });
  expect(existsSync(join(dataDir, 'hooks.log'))).toBe(false);
});

const CALL = { session_id: 's', cwd: '/work', source: 'startup' };

test.each([
  [[], CALL, 'Unknown harness'],
  [['codex', 'lunch', '--what'], CALL, 'Unknown event "lunch"'],
  [['aider', 'stop'], CALL, 'Aider has no hooks'],
  [['codex', 'stop'], '{"session_id":', 'not a JSON object'],
  [['codex', 'stop'], {}, 'no "session_id"'],
  [['codex', 'stop'], { ...CALL, transcript_path: '/' }, 'not a regular file'],
  [['codex', 'session-start'], CALL, 'Cannot open .*state.db'],
])('hook %j with %j logs its fault and says nothing', async (args, input, cause) => {
  const { home, dataDir } = hookWorld();
  put(join(dataDir, 'state.db'), 'This is no database, however long one looks at it.');
  const result = await feed(process.execPath, [BIN, '--data-dir', dataDir, 'hook', ...args, '--home', home], input);
  expect(result).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(readFileSync(join(dataDir, 'hooks.log'), 'utf8')).toMatch(new RegExp(cause));
});

test("omp's generated extension turns its events into hooks", async () => {
  const { home, dataDir, cwd, write } = hookWorld({ handoffAt: 100 });
  const [{ path }] = await commandLine(home, { dataDir }).json('hooks', 'install', 'omp');
  copyFileSync(path, `${path}.mjs`);
  const handlers = new Map();
  (await import(pathToFileURL(`${path}.mjs`).href)).default({ on: (name, handler) => handlers.set(name, handler) });
  const session =
    (id, file) =>
    (name, event = {}) => {
      const sessionManager = { getSessionId: () => id, getSessionFile: () => file };
      return handlers.get(name)(event, { cwd, sessionManager, model: { contextWindow: 200_000 } });
    };
  const input = await write('omp', 1, WORK);
  const [first, second] = [session(input.session_id, input.transcript_path), session(uuid(2), undefined)];

  first('auto_compaction_start', { reason: 'threshold' });
  expect(await first('session_before_compact')).toEqual({ cancel: true });
  await followedUp(dataDir, 'omp', input.session_id);
  second('session_switch', { reason: 'new' });
  expect((await second('before_agent_start')).message.content).toContain(`- ${RULE}`);
  expect(await second('before_agent_start')).toBeUndefined();
});
