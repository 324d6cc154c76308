import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, readFileSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { archivedAccess } from '../../main/archive/access.ts';
import { openArchive } from '../../main/archive/database.ts';
import { readVersion, versionHeads } from '../../main/archive/versions.ts';
import { collect } from '../../main/stores/access.ts';
import { BIN, cleanEnv, commandLine } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { asText, putTranscript, turns } from '../support/transcript.ts';

function bulky(id, count, from = 0) {
  return turns(id, count, { from }).map((line) => ({ ...line, noise: randomBytes(30_000).toString('base64') }));
}

/** What the archive holds of each file, by path. */
async function copiesIn(dataDir) {
  const db = openArchive(dataDir);
  try {
    const copies = new Map();
    for (const { n } of versionHeads(db, 'claude-code')) {
      const [part] = readVersion(db, n).source.parts;
      copies.set(part.path, await collect(archivedAccess(db, n).bytes(part, 0, part.size)));
    }
    return copies;
  } finally {
    db.close();
  }
}

test('a kill at a random moment of archiving loses nothing', async () => {
  const home = scratch();
  const paths = ['a', 'b', 'c'].map((id) => putTranscript(home, id, bulky(id, 5)));
  const cli = commandLine(home);
  await cli.run('index');
  let kept = await copiesIn(cli.dataDir);
  let cutShort = 0;
  for (const [round, delay] of fc.sample(fc.nat(120), { seed: 4, numRuns: 6 }).entries()) {
    for (const [at, id] of ['a', 'b', 'c'].entries()) appendFileSync(paths[at], asText(bulky(id, 40, 5 + round * 40)));
    await cli.run('list');
    // The clock starts when the first copy is being written.
    const child = spawn(process.execPath, [BIN, 'index', '--home', home, '--data-dir', cli.dataDir], {
      env: cleanEnv(),
      stdio: 'ignore',
    });
    const exited = once(child, 'exit');
    const watcher = watch(cli.dataDir);
    const writing = new Promise((resolve) =>
      watcher.on('change', (kind, name) => kind === 'change' && name === 'archive.db-wal' && resolve()),
    );
    await Promise.race([writing.then(() => sleep(delay)), exited]);
    child.kill('SIGKILL');
    watcher.close();
    await exited;

    const now = await copiesIn(cli.dataDir);
    for (const path of paths) {
      const [copy, file] = [now.get(path), readFileSync(path)];
      expect([copy.length >= kept.get(path).length, file.subarray(0, copy.length).equals(copy)]).toEqual([true, true]);
      if (copy.length < file.length) cutShort++;
    }
    kept = now;
  }
  expect(cutShort).toBeGreaterThan(0);

  await Promise.all([cli.json('index'), cli.json('index'), cli.json('index')]);
  const originals = paths.map((path) => readFileSync(path));
  rmSync(join(home, '.claude'), { recursive: true });
  rmSync(join(cli.dataDir, 'index.db'));
  for (const { id } of await cli.json('list', '--all')) await cli.json('restore', id);
  expect(paths.map((path, at) => readFileSync(path).equals(originals[at]))).toEqual([true, true, true]);
});
