import { chmodSync } from 'node:fs';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';
import { putTranscript } from '../support/transcript.ts';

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
});
