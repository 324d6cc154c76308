import { PROJECT, putIn, sessionId, subagent, Transcript, usage } from '../support/claude-store.ts';
import { scratch } from '../support/scratch.ts';

/** Haiku 4.5 costs $1 per million tokens of input at any context size, so a sum of dollars can be read off. */
export const HAIKU = 'claude-haiku-4-5';
export const spending = (dollars, model = HAIKU) => ({ model, usage: usage(dollars * 1e6, 0) });

export function startingAt(time, number, common = {}) {
  const transcript = new Transcript(number, common);
  transcript.now = Date.parse(time);
  return transcript;
}

/**
 * "Add tax" spends $1 on main on Sunday 1 March, then $2 on a branch on the Monday, and its subagents $4 and $8.
 * "Write the guide" spends $16 in April in another project. "Say hello" records no tokens.
 */
export function writeHistory(home = scratch()) {
  const tax = startingAt('2026-03-01T12:00Z', 1, { gitBranch: 'main' }).user('Add tax').reply('Planned', spending(1));
  tax.now = Date.parse('2026-03-02T08:00Z');
  const onBranch = { gitBranch: 'feat/tax' };
  tax.user('Now build it', onBranch).reply('Built', spending(2), onBranch).save(home);
  const agents = `${PROJECT}/${sessionId(1)}/subagents`;
  putIn(home, `${agents}/agent-a1.jsonl`, subagent('a1').user('Find the rates').reply('Found', spending(4)).lines);
  putIn(home, `${agents}/workflows/w1/agent-a2.jsonl`, subagent('a2').user('Review').reply('Fine', spending(8)).lines);
  startingAt('2026-04-10T12:00Z', 2, { cwd: '/home/dev/docs', gitBranch: 'main' })
    .user('Write the guide')
    .reply('Written', spending(16))
    .save(home);
  startingAt('2026-04-11T12:00Z', 3).user('Say hello').save(home);
  return home;
}

export const costs = ({ rows }) => rows.map(({ key, costUsd }) => [key, costUsd]);
