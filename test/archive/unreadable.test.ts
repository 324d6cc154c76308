import { appendFileSync, chmodSync } from 'node:fs';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { deleteIndex } from '../../main/index/database.ts';
import { indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;

describe.skipIf(process.platform === 'win32')('a transcript that cannot be read', () => {
  // Root can read anything.
  beforeEach(() => void (isRoot && process.seteuid(NOBODY)));
  afterEach(() => void (isRoot && process.seteuid(0)));

  test('is copied once it can be, though it has not changed', async () => {
    const home = scratch();
    const path = putTranscript(home, 's');
    chmodSync(path, 0);
    const indexed = await indexHome(home);
    await indexed.archive();
    expect(indexed.sessions()).toEqual([]);
    chmodSync(path, 0o600);
    await indexed.archive();
    expect([(await indexed.engine.run('archiveStatus', null)).kept, indexed.problems()]).toEqual([1, []]);
  });

  test('stays listed from its copy, with the cause, also after a rebuild', async () => {
    const home = scratch();
    const path = putTranscript(home, 's');
    const state = (indexed) => [
      indexed.sessions().map(({ prompts, sourceGone }) => [prompts, sourceGone]),
      indexed.problems().map((problem) => [problem.path, problem.message]),
    ];
    const standingIn = [[[1, false]], [[path, 'Cannot be read: permission denied']]];
    const first = await indexHome(home);
    await first.archive();
    appendFileSync(path, asText(turns('s', 1, { from: 1 })));
    chmodSync(path, 0);
    expect(await first.engine.run('planChanges', [path])).toEqual({ jobs: [], unplaced: [path] });
    await first.archive();
    expect(state(first)).toEqual(standingIn);
    await first.engine.close();
    deleteIndex(first.dataDir);

    const rebuilt = await indexHome(home, { dataDir: first.dataDir });
    expect(state(rebuilt)).toEqual(standingIn);
    chmodSync(path, 0o600);
    await rebuilt.refresh();
    expect(state(rebuilt)).toEqual([[[2, false]], []]);
  });
});
