import { join } from 'node:path';
import { expect, test } from 'vitest';
import { harnessNamed } from '../../main/harnesses/registry.ts';
import { readTranscript } from '../../main/hooks/transcript.ts';
import { contextTokensOf } from '../../main/index/query/work.ts';
import { indexHome } from '../support/indexed.ts';
import { put } from '../support/scratch.ts';
import { GOAL, hookWorld, PADDING, RULE, reply, uuid, WORK } from './support.ts';

const BRIEF = expect.stringContaining(`- ${RULE}`);
const ADDED = { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: BRIEF } };
const MESSAGE = { message: { customType: 'carryover', content: BRIEF, display: false } };
const asks = (command) => expect.stringMatching(new RegExp(`save_handoff.*${command}`));
const tells = (command) => expect.stringMatching(new RegExp(`^Carryover: .*handoff has been saved.*${command}`));

const REPLIES = [
  ['claude-code', { decision: 'block', reason: asks('/clear') }, ADDED],
  ['codex', { decision: 'block', reason: asks('/new') }, ADDED],
  ['qwen-code', { decision: 'block', reason: asks('/clear') }, ADDED],
  ['gemini-cli', { systemMessage: tells('/clear') }, ADDED],
  ['omp', { continue: true, additionalContext: asks('/new') }, MESSAGE],
  ['pi', { notice: tells('/new') }, MESSAGE],
];

test.each(REPLIES)('%s hands off at a stop, and its next session is briefed', async (harness, atStop, atStart) => {
  const { write, hook, cwd } = hookWorld({ handoffAt: 100 });
  expect(await hook(harness, 'stop', await write(harness, 1, WORK))).toEqual(atStop);
  expect(await hook(harness, 'session-start', { session_id: uuid(2), cwd, source: 'startup' })).toEqual(atStart);
});

test.each(REPLIES)("%s: the tail of a long transcript gives the index's session and count", async (harness) => {
  const { write, home } = hookWorld();
  const input = await write(harness, 1, [...WORK, ...PADDING, reply('The logs are clean.')]);
  const { isWhole, sessionKey, context } = await readTranscript(harnessNamed(harness), input.transcript_path);
  const { db, sessions } = await indexHome(home);
  const [session] = sessions();
  expect([isWhole, sessionKey, context.tokens]).toEqual([false, session.nativeId, contextTokensOf(db, session)]);
});

test("Codex's compaction goes ahead, and Gemini's automatic PreCompress saves nothing", async () => {
  const { write, hook, start } = hookWorld();
  await hook('gemini-cli', 'pre-compact', { ...(await write('gemini-cli', 1, WORK)), trigger: 'auto' });
  expect(await start()).toBeUndefined();
  expect(await hook('codex', 'pre-compact', { ...(await write('codex', 2, WORK)), trigger: 'auto' })).toBeUndefined();
  expect(await start()).toContain(GOAL);
});

test('Copilot CLI saves before a compaction, finds its log without a path, and is briefed', async () => {
  const { write, hook, cwd } = hookWorld();
  const { session_id: sessionId } = await write('copilot-cli', 1, WORK);
  expect(await hook('copilot-cli', 'pre-compact', { sessionId, cwd, trigger: 'auto' })).toBeUndefined();
  const start = { sessionId: uuid(2), cwd, timestamp: 1, source: 'new', initialPrompt: 'go on' };
  expect(await hook('copilot-cli', 'session-start', start)).toEqual({ additionalContext: BRIEF });
});

test('Cursor without a transcript path has its handoff filled in from its store', async () => {
  const { write, hook, hookAndFollowUp, cwd } = hookWorld();
  const { session_id: id } = await write('cursor-cli', 1, WORK);
  const input = (conversation_id) => ({ conversation_id, workspace_roots: [cwd], transcript_path: null });
  expect(await hookAndFollowUp('cursor-cli', 'pre-compact', { ...input(id), trigger: 'auto' })).toBeUndefined();
  expect(await hook('cursor-cli', 'session-start', input(uuid(2)))).toEqual({ additional_context: BRIEF });
});

test('Kimi Code is briefed with its first prompt only, in plain text', async () => {
  const { write, hook, cwd } = hookWorld();
  const { session_id } = await write('kimi-code', 1, WORK);
  await hook('kimi-code', 'pre-compact', { session_id, cwd, trigger: 'manual' });
  const typed = (id) =>
    hook('kimi-code', 'session-start', { session_id: id, cwd, hook_event_name: 'UserPromptSubmit' });
  expect([await typed('session_new'), await typed('session_new'), await typed(session_id)]).toEqual([
    BRIEF,
    undefined,
    undefined,
  ]);
});

const AT_PROMPT = {
  'gemini-cli': (input) => ({ ...input, hook_event_name: 'BeforeAgent' }),
  'qwen-code': (input) => ({ ...input, hook_event_name: 'UserPromptSubmit' }),
  'kimi-code': (input) => ({ ...input, hook_event_name: 'UserPromptSubmit' }),
  'copilot-cli': ({ session_id: sessionId, cwd }) => ({ sessionId, cwd, prompt: 'Go on' }),
};
const COMPACTION = { kind: 'compaction', summary: 'The uploader is getting a retry.' };
const promptsIn =
  ({ hook }, harness, input) =>
  async () =>
    JSON.stringify(await hook(harness, 'session-start', AT_PROMPT[harness](input)));

test.each([
  ['gemini-cli', 'BeforeAgent'],
  ['qwen-code', 'UserPromptSubmit'],
])('%s gets a handoff with its first prompt, and the giver keeps it through later ones', async (harness, name) => {
  const world = hookWorld({ handoffAt: 100 });
  const giver = await world.write(harness, 1, WORK);
  await world.hook(harness, 'stop', giver);
  expect(await promptsIn(world, harness, giver)()).toBeUndefined();
  const typed = () => world.hook(harness, 'session-start', AT_PROMPT[harness]({ session_id: uuid(2), cwd: world.cwd }));
  expect([await typed(), await typed()]).toEqual([
    { hookSpecificOutput: { hookEventName: name, additionalContext: BRIEF } },
    undefined,
  ]);
});

test.each([
  ['gemini-cli', (cwd) => ({ session_id: uuid(2), cwd, hook_event_name: 'SessionStart', source: 'clear' })],
  ['copilot-cli', (cwd) => AT_PROMPT['copilot-cli']({ session_id: uuid(2), cwd })],
  ['qwen-code', (cwd) => AT_PROMPT['qwen-code']({ session_id: uuid(2), cwd, agent_id: 'explorer' })],
])('%s: a hook whose answer may not reach the session uses up no handoff', async (harness, inputIn) => {
  const { write, hook, start, cwd } = hookWorld({ handoffAt: 100 });
  await hook('codex', 'stop', await write('codex', 1, WORK));
  expect(await hook(harness, 'session-start', inputIn(cwd))).toBeUndefined();
  expect(await start()).toContain(RULE);
});

test.each(Object.keys(AT_PROMPT))('%s is briefed once after each compaction, with a prompt', async (harness) => {
  const world = hookWorld();
  const answers = [];
  const steps = [...WORK];
  for (const more of [[], [COMPACTION], [reply('Looking at the counter.')], [COMPACTION, reply('Still at it.')]]) {
    steps.push(...more);
    const input = AT_PROMPT[harness](await world.write(harness, 1, steps));
    // Just after the last event, which a later compaction follows.
    const { updatedAt } = (await indexHome(world.home)).sessions()[0];
    answers.push(JSON.stringify(await world.hook(harness, 'session-start', input, Date.parse(updatedAt))));
  }
  expect(answers).toEqual([undefined, BRIEF, undefined, BRIEF]);
});

test("Qwen Code's prompt repeats no brief that the compaction's own hook gave", async () => {
  const world = hookWorld();
  const input = await world.write('qwen-code', 1, [...WORK, COMPACTION]);
  expect(await world.hook('qwen-code', 'session-start', { ...input, source: 'compact' })).toEqual(ADDED);
  expect(await promptsIn(world, 'qwen-code', input)()).toBeUndefined();
});

test('a session whose transcript is too long to read takes no handoff with a prompt', async () => {
  const { write, hook, start, cwd, home } = hookWorld({ handoffAt: 100 });
  await hook('codex', 'stop', await write('codex', 1, WORK));
  const transcript_path = join(home, '.gemini', 'tmp', 'atlas', 'chats', 'session-2026-03-09T10-00-22222222.json');
  const messages = [{ id: 'a', type: 'gemini', content: 'Done. '.repeat(70_000) }];
  put(transcript_path, JSON.stringify({ sessionId: uuid(2), projectHash: 'atlas', messages }));
  const input = AT_PROMPT['gemini-cli']({ session_id: uuid(2), cwd, transcript_path });
  expect(await hook('gemini-cli', 'session-start', input)).toBeUndefined();
  expect(await start()).toContain(RULE);
});

test('a Kimi Code session that works on past its compaction takes that handoff back', async () => {
  const world = hookWorld();
  await world.hook('kimi-code', 'pre-compact', await world.write('kimi-code', 1, WORK));
  const input = await world.write('kimi-code', 1, [...WORK, COMPACTION]);
  expect(await promptsIn(world, 'kimi-code', input)()).toEqual(BRIEF);
  await world.hook('kimi-code', 'session-end', input);
  expect(await world.start()).toBeUndefined();
});

test('Hermes is briefed on its first turn only', async () => {
  const { write, hook, cwd } = hookWorld({ handoffAt: 100 });
  await hook('codex', 'stop', await write('codex', 1, WORK));
  const turn = (is_first_turn) => hook('hermes', 'session-start', { session_id: 'h1', cwd, extra: { is_first_turn } });
  expect([await turn(false), await turn(true)]).toEqual([undefined, { context: BRIEF }]);
});
