import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { harnessNamed } from '../../main/harnesses/registry.ts';
import { indexSource } from '../../main/index/write/index-source.ts';
import { liveAccess } from '../../main/stores/access.ts';
import { indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

test('a reader that another process overtakes in the middle of a batch gives way', async () => {
  const home = scratch();
  const path = putTranscript(home, 's');
  const { engine, db, dataDir, sessions, problems } = await indexHome(home);
  const rival = await indexHome(home, { dataDir });
  const [early, late] = [asText(turns('s', 1, { from: 1 })), asText(turns('s', 2, { from: 2 }))];
  appendFileSync(path, early + late);
  const [{ source }] = await engine.run('plan', ['claude-code']);

  const live = liveAccess(undefined);
  async function* bytes(part, start, end) {
    const isNewLines = end - start === early.length + late.length;
    if (!isNewLines) return yield* live.bytes(part, start, end);
    yield* live.bytes(part, start, start + early.length);
    await rival.refresh();
    yield* live.bytes(part, start + early.length, end);
  }
  const scope = {
    db,
    harness: harnessNamed('claude-code'),
    pricer: await engine.context.pricer(),
    projectOf: (cwd) => cwd,
    route: (key) => ({ key }),
    access: { ...live, bytes },
  };
  expect(await indexSource(scope, source)).toBe(0);
  expect([sessions().map(({ events, usage }) => [events, usage.input]), problems()]).toEqual([[[8, 40]], []]);
});
