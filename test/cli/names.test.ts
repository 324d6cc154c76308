import { expect, test } from 'vitest';
import { sessionByPrefix } from '../../main/index/query/sessions.ts';
import { commandLine } from '../support/cli.ts';
import { indexHome, SAMPLE_ID } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { putTranscript, turns } from '../support/transcript.ts';

test.each([
  ['list --harness nobody', 2, 'Unknown harness'],
  ['usage --harness nobody', 2, 'Unknown harness'],
  ['matrix --compare codex nobody', 2, 'Unknown harness'],
  ['sources disable nobody', 2, 'Unknown harness'],
  ['hooks status nobody', 2, 'Unknown harness'],
  ['hooks install aider --dry-run', 2, 'has no hooks'],
  ['mcp --setup nobody', 2, 'Unknown harness'],
  ['mcp --setup aider', 2, 'takes no MCP servers'],
  ['tasks --prompt 2', 2, 'needs a session'],
  ['show nobody', 1, 'There is no session'],
])('`%s` exits with %i', async (line, status, message) => {
  const result = await commandLine(scratch()).run(...line.split(' '));
  expect(result).toEqual({ status, stdout: '', stderr: expect.stringContaining(message) });
});

test('an id is found in capitals', async () => {
  const home = scratch();
  putTranscript(home, SAMPLE_ID);
  const cli = commandLine(home);
  const { session } = await cli.json('show', SAMPLE_ID.toUpperCase());
  expect(session.nativeId).toBe(SAMPLE_ID);
  expect((await cli.json('show', session.id.slice(0, 12).toUpperCase())).session).toEqual(session);
});

test('an id as it was typed wins over one in another case, and a whole id over a longer one', async () => {
  const home = scratch();
  for (const [at, id] of ['tide', 'TIDE', 'wind', 'winds'].entries())
    put(`${home}/.claude/projects/-work-${at}/${id}.jsonl`, turns(id, 1));
  const { db } = await indexHome(home);
  const found = ['tide', 'TIDE', 'TI', 'WIND'].map((name) => sessionByPrefix(db, name).nativeId);
  expect(found).toEqual(['tide', 'TIDE', 'TIDE', 'wind']);
  expect(() => sessionByPrefix(db, 'Tide')).toThrow('fits more than one session');
  expect(() => sessionByPrefix(db, 'WIND', ['/work/other'])).toThrow('no session "WIND" in this project');
});
