import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import { listSessions } from '../index/query/session-list.ts';
import { getSession } from '../index/query/sessions.ts';
import { readJob } from '../index/source-rows.ts';
import { causeOfWriteFailure } from '../stores/failures.ts';
import { isFilePart } from '../stores/source.ts';
import { ensurePrivateFolder } from '../user/data-folder.ts';
import { changeSettings } from '../user/settings.ts';
import type { Locations } from './context.ts';
import { Engine } from './engine.ts';
import { ARCHIVE_STAGE } from './stages.ts';

const DAY_MS = 86_400_000;
/** Its dates are relative to the day on which it is written. */
const DEMO_LIFE_MS = DAY_MS / 2;

/** A made-up history with an index of its own, apart from the user's data. */
export async function demoLocations(dataDir: string, now: number): Promise<Locations> {
  const folder = join(dataDir, 'demo');
  const locations = { home: join(folder, 'home'), dataDir: join(folder, 'data'), storeEnv: {} };
  const finished = join(folder, 'finished');
  if (!existsSync(finished) || now - statSync(finished).mtimeMs > DEMO_LIFE_MS) {
    try {
      rmSync(folder, { recursive: true, force: true });
      ensurePrivateFolder(folder);
    } catch (error) {
      throw new UserError(`Cannot write ${folder}: ${causeOfWriteFailure(error)}.`, { cause: error });
    }
    await (await import('../demo/index.ts')).writeDemo(locations.home, now);
    await sweepAsHarnessesDo(locations, now);
    writeFileSync(finished, '');
  }
  return locations;
}

/** Archives the demo, then deletes what its harnesses would have deleted by now, so that it has sessions to recover. */
async function sweepAsHarnessesDo(locations: Locations, now: number): Promise<void> {
  changeSettings(locations.dataDir, ({ archive }) => ({ archive: { ...archive, enabled: true } }));
  const engine = new Engine(locations, 'never');
  try {
    await engine.indexer.refresh();
    await engine.indexer.runStages([ARCHIVE_STAGE]);
    const { index } = engine.context;
    for (const { harness, days } of await engine.run('expiries', null)) {
      for (const { id } of listSessions(index, { harness, until: now - days * DAY_MS })) {
        const parts = readJob(index, getSession(index, id).source)?.source.parts ?? [];
        for (const { path } of parts.filter(isFilePart)) rmSync(path, { force: true });
      }
    }
  } finally {
    await engine.close();
  }
}
