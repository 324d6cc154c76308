import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { followUp } from '../../main/engine/handoff/follow-up.ts';
import { harnessNamed } from '../../main/harnesses/registry.ts';
import { answerHook } from '../../main/hooks/answer.ts';
import { writeSample } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';

export const RULE = 'Never touch the migrations folder';
export const GOAL = 'Add a retry to the tile uploader.';
export const prompt = (text) => ({ kind: 'prompt', text });
export const reply = (text) => ({ kind: 'reply', text });

export const WORK = [
  prompt(`${GOAL} ${RULE}.`),
  { kind: 'edit', path: 'src/upload.ts', before: 'send(tile)', after: 'retry(() => send(tile))' },
  { kind: 'shell', command: 'npm test', output: 'Error: expected 3 attempts, got 1', exitCode: 1 },
  reply('We decided to use exponential backoff. Next step: make the attempt counter survive a reconnect.'),
];

/** Enough output to push all before it out of the tail that a hook reads. */
export const PADDING = Array.from({ length: 40 }, (_, at) => ({
  kind: 'shell',
  command: `cat log-${at}.txt`,
  output: 'tile uploaded\n'.repeat(1500),
  exitCode: 0,
}));

export const uuid = (number) => `${String(number).repeat(8)}-5b7d-4e80-a1c3-9d4f6b8e2a70`;

/** Gives every response of a Claude Code transcript this context size. */
export function fillContext(path, tokens) {
  const usage = {
    input_tokens: 10,
    cache_read_input_tokens: tokens - 10,
    cache_creation_input_tokens: 0,
    output_tokens: 9,
  };
  const lines = readFileSync(path, 'utf8').trimEnd().split('\n').map(JSON.parse);
  put(
    path,
    lines.map((line) => (line.message?.usage ? { ...line, message: { ...line.message, usage } } : line)),
  );
}

/** A home with a project, and ways to write sessions there and to call their hooks in this process. */
export function hookWorld(settings = undefined) {
  const [home, dataDir] = [scratch(), scratch()];
  const cwd = join(home, 'atlas');
  put(join(cwd, '.git', 'HEAD'), 'ref: refs/heads/main\n');
  const locations = { home, dataDir, storeEnv: {} };
  const configure = (values) => writeFileSync(join(dataDir, 'settings.json'), JSON.stringify(values));
  if (settings) configure(settings);
  const startedAt = Date.now() - 3 * 3_600_000;
  const logs = () => readdirSync(home, { recursive: true }).filter((name) => /\d.*\.jsonl$/.test(name));
  const paths = new Map();

  /** Returns the fields that every hook of the session is given. */
  const write = async (harness, number, steps, more = {}) => {
    const before = new Set(logs());
    const { nativeId } = await writeSample(home, harness, steps, { id: uuid(number), cwd, startedAt, ...more });
    const added = logs().find((name) => !before.has(name));
    if (added) paths.set(nativeId, join(home, added));
    return { session_id: nativeId, transcript_path: paths.get(nativeId), cwd: more.cwd ?? cwd };
  };
  const answer = (harness, event, input, now = Date.now()) =>
    answerHook(locations, harnessNamed(harness), event, input, now);
  const hook = async (...args) => (await answer(...args)).reply;
  /** With the work that the command leaves to a detached process. */
  const hookAndFollowUp = async (harness, event, input) => {
    const { reply: given, followUp: work } = await answer(harness, event, input);
    if (work) await followUp(locations, harnessNamed(harness), work.sessionId, work.transcript);
    return given;
  };
  let starts = 0;
  /** The brief that a new Codex session gets. */
  const start = async (folder = cwd, now = Date.now()) => {
    const input = { session_id: `new-${starts++}`, transcript_path: null, cwd: folder, source: 'startup' };
    return (await hook('codex', 'session-start', input, now))?.hookSpecificOutput.additionalContext;
  };
  return { home, dataDir, cwd, locations, configure, write, hook, hookAndFollowUp, start };
}
