import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { JobQueue } from '../../main/engine/job-queue.ts';
import { switchHarness } from '../../main/engine/source-settings.ts';
import { indexHome } from '../support/indexed.ts';
import { put, scratch } from '../support/scratch.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

test('a line that is appended while a new side file waits to be read does not hide that file', async () => {
  const home = scratch();
  const path = putTranscript(home, 's');
  const { engine, sessions } = await indexHome(home);
  const child = turns('s', 1, { names: 'child' }).map((line) => ({ ...line, isSidechain: true, agentId: 'a1' }));
  put(path.replace('.jsonl', '/subagents/agent-a1.jsonl'), child);
  const planned = await engine.run('plan', ['claude-code']);
  appendFileSync(path, asText(turns('s', 1, { from: 1 })));
  const { jobs: followUps } = await engine.run('planChanges', [path]);

  const queue = new JobQueue();
  queue.add(planned);
  queue.add(followUps);
  expect(queue.take()).toEqual(planned);

  await engine.indexer.read(planned);
  await engine.indexer.read(followUps);
  expect(
    sessions()
      .map(({ relation, prompts }) => `${relation} ${prompts}`)
      .sort(),
  ).toEqual(['null 2', 'subagent 1']);
});

test('a harness that is switched off while its sources wait is not read', async () => {
  const home = scratch();
  const { engine, sessions } = await indexHome(home);
  putTranscript(home, 's');
  const planned = await engine.run('plan', ['claude-code']);
  switchHarness(engine.context.locations, 'claude-code', false);
  await engine.indexer.read(planned);
  expect([planned.length, sessions()]).toEqual([1, []]);
});

test("for a command, each reader keeps to one harness, largest source first, and then helps with another's", () => {
  const job = (harness, megabytes) => ({
    harness,
    source: {
      key: `${harness} ${megabytes}`,
      parts: [{ name: 'log', path: '/log', format: 'jsonl', size: megabytes << 20 }],
    },
  });
  const queue = new JobQueue('quickest');
  queue.add([job('codex', 9), job('pi', 10), job('codex', 30), job('pi', 20), job('codex', 1), job('codex', 12)]);
  const taken = [queue.take(), queue.take()];
  for (const finished of [1, 2, 0]) {
    queue.finish(taken[finished]);
    taken.push(queue.take());
  }
  expect(taken.flat().map(({ source }) => source.key)).toEqual(['codex 30', 'pi 20', 'pi 10', 'codex 12', 'codex 9']);
});
