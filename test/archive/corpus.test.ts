import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { deleteIndex } from '../../main/index/database.ts';
import { countedIn, indexHome } from '../support/indexed.ts';
import { scratch } from '../support/scratch.ts';

/** Real stores hold other people's data, so they lie beside the project, and these tests run only where they are. */
const CORPUS = fileURLToPath(new URL('../../../shared/corpus', import.meta.url));
const cases = existsSync(CORPUS)
  ? readdirSync(CORPUS, { recursive: true }).flatMap((path) => /^([^/]+\/[^/]+)\/truth\.json$/.exec(path)?.[1] ?? [])
  : [];

function copyOf(name) {
  const home = scratch();
  cpSync(join(CORPUS, name, 'home'), home, { recursive: true });
  for (const path of readdirSync(home, { recursive: true })) chmodSync(join(home, path), 0o700);
  return home;
}

function everything(indexed) {
  return indexed.sessions().map((session) => {
    const { id, parentId, title, cwd, usage } = session;
    return { id, parentId, title, cwd, usage, events: indexed.events(session) };
  });
}

describe.skipIf(cases.length === 0)('with its store and the index deleted', () => {
  test.each(cases)('%s gives the same events, and the same files back', async (name) => {
    const [original, home] = [join(CORPUS, name, 'home'), copyOf(name)];
    const live = await indexHome(home);
    await live.archive();
    const expected = everything(live);
    await live.engine.close();
    for (const entry of readdirSync(home)) rmSync(join(home, entry), { recursive: true });
    deleteIndex(live.dataDir);

    const kept = await indexHome(home, { dataDir: live.dataDir });
    expect(expected).not.toEqual([]);
    expect(everything(kept)).toEqual(expected);
    const restorable = [];
    for (const { id, sourceGone } of kept.sessions()) {
      expect(sourceGone).toBe(true);
      if (await kept.engine.run('restoreObstacle', id)) continue;
      restorable.push(id);
      for (const path of (await kept.engine.run('restore', id)).written) {
        expect(readFileSync(path).equals(readFileSync(join(original, relative(home, path)))), path).toBe(true);
      }
    }
    await kept.refresh();
    expect(kept.sessions().filter(({ id, sourceGone }) => sourceGone && restorable.includes(id))).toEqual([]);
  });
});

describe.skipIf(cases.length === 0)('with its logs cut shorter and shorter', () => {
  test.each(cases)('%s still counts each event and token once', async (name) => {
    const home = copyOf(name);
    const indexed = await indexHome(home);
    await indexed.archive();
    const expected = countedIn(indexed);
    expect(expected.events).toBeGreaterThan(0);
    for (const path of readdirSync(home, { recursive: true }).filter((each) => each.endsWith('.jsonl'))) {
      const lines = readFileSync(join(home, path), 'utf8').split(/(?<=\n)/);
      for (const share of [0.95, 0.7, 0]) {
        writeFileSync(join(home, path), lines.slice(0, Math.floor(lines.length * share)).join(''));
        await indexed.archive();
        expect(countedIn(indexed), `${share} of ${path}`).toEqual(expected);
      }
    }
  });
});

describe.skipIf(cases.length === 0).each(['toSorted', 'toReversed'])(
  'with its files deleted one by one, %s',
  (order) => {
    test.each(cases)('%s still counts each token once in the end', async (name) => {
      const home = copyOf(name);
      const indexed = await indexHome(home);
      await indexed.archive();
      const { tokens, requests } = countedIn(indexed);
      const files = readdirSync(home, { recursive: true }).filter((path) => statSync(join(home, path)).isFile());
      for (const path of files.sort()[order]()) {
        rmSync(join(home, path), { force: true });
        await indexed.archive();
      }
      expect(countedIn(indexed)).toMatchObject({ tokens, requests });
      expect(indexed.sessions().filter(({ sourceGone }) => !sourceGone)).toEqual([]);
    });
  },
);
