import { expect, onTestFinished, test } from 'vitest';
import { openState } from '../../main/user/state.ts';
import { addToPlan, tickTask } from '../../main/user/task-plans.ts';
import { section } from '../support/baton.ts';
import { scratch } from '../support/scratch.ts';
import { fillContext, hookWorld, WORK } from './support.ts';

test.each(['hook', 'hookAndFollowUp'])('a brief has the plan as it now stands, after %s', async (call) => {
  const world = hookWorld();
  const state = openState(world.dataDir);
  onTestFinished(() => state.close());
  addToPlan(state, { sessionId: null, project: world.cwd }, [
    { phase: 'implement', text: `Revoke ghp_${'aB3dE5gH7jK9'.repeat(3)}` },
    { phase: 'check', text: 'Run the linter' },
  ]);
  expect(await world.start()).toMatch(/^Carryover: this project has a plan with 2 open tasks\.[^\n]*$/);
  expect(await world.start(scratch())).toBeUndefined();

  const input = await world.write('claude-code', 1, WORK);
  fillContext(input.transcript_path, 120_000);
  await world[call]('claude-code', 'stop', input);
  tickTask(state, 2, true);
  const afterCompaction = async () =>
    (await world.hook('claude-code', 'session-start', { ...input, source: 'compact' })).hookSpecificOutput
      .additionalContext;
  for (const brief of [await world.start(), await afterCompaction()])
    expect(section(brief, 'Plan')).toEqual([
      expect.stringMatching(/^- \[ \] #1 Implement: Revoke \[REDACTED:[\w-]+\]$/),
      '- [x] #2 Check automatically: Run the linter',
    ]);
});
