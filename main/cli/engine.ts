import { messageOf, NotFoundError, UserError } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import type { ReadingStatus } from '../../shared/status.ts';
import { oneLine } from '../../shared/text.ts';
import type { Locations } from '../engine/context.ts';
import { Engine } from '../engine/engine.ts';
import { resolveLocations } from '../engine/locations.ts';
import { createProjectFinder } from '../index/projects.ts';
import { listSessions } from '../index/query/session-list.ts';
import { type IndexedSession, latestSessionIn, sessionByPrefix } from '../index/query/sessions.ts';
import { isCorruption } from '../user/own-database.ts';
import type { GlobalOptions } from './options.ts';
import { hasBegunOutput, warn } from './output.ts';
import { sessionInFile } from './session-in-file.ts';

/** Quick work shows no progress at all. In a log, where lines cannot be redrawn, it shows seldom. */
const PROGRESS_MS = { terminal: 150, log: 3000 };

export async function locationsOf(options: GlobalOptions): Promise<Locations> {
  const own = resolveLocations(options, process.env);
  return options.demo ? (await import('../engine/demo.ts')).demoLocations(own.dataDir, Date.now()) : own;
}

/** Runs a command over an index whose sessions, events and usage are up to date. */
export async function withEngine(
  options: GlobalOptions,
  work: (engine: Engine) => Promise<void> | void,
): Promise<void> {
  const locations = await locationsOf(options);
  /** Resolves with a fault only if that has been mended. */
  const attempt = async (mayMend: boolean): Promise<unknown> => {
    const engine = new Engine(locations, 'when-worthwhile');
    try {
      await withProgress(engine, () => engine.indexer.refresh());
      await work(engine);
      return undefined;
    } catch (error) {
      if (!mayMend) throw error;
      await (await import('../engine/repair.ts')).repairOrThrow(engine, error);
      return error;
    } finally {
      await engine.close();
    }
  };
  const mended = await attempt(true);
  if (mended === undefined) return;
  const fault = `A database in ${locations.dataDir} ${isCorruption(mended) ? 'is damaged' : 'has just been replaced'}.`;
  // A second try would print its output after the start of the first.
  if (hasBegunOutput())
    throw new UserError(`${fault} This output is cut short. Run the command again: it rebuilds the index.`);
  if (isCorruption(mended)) warn(`${fault} The index is being rebuilt.`);
  await attempt(false);
}

function describeProgress({ phase, sources, stages }: ReadingStatus): string {
  const work = phase === 'reading' ? { 'Reading sessions': sources } : stages;
  return Object.entries(work)
    .map(([name, { done, total }]) => `${name}: ${formatCount(done)} of ${formatCount(total)}`)
    .join(' · ');
}

/** Shows the indexer's progress on standard error while `work` runs. */
export async function withProgress(engine: Engine, work: () => Promise<void>): Promise<void> {
  const { stderr } = process;
  const wipe = stderr.isTTY ? '\r\u001b[K' : '';
  let shownAt = Date.now();
  const stopListening = engine.listen(() => {
    const line = describeProgress(engine.indexer.status);
    if (!line || Date.now() - shownAt < (stderr.isTTY ? PROGRESS_MS.terminal : PROGRESS_MS.log)) return;
    shownAt = Date.now();
    stderr.write(wipe ? wipe + line : `${line}\n`);
  });
  try {
    await work();
  } finally {
    stopListening();
    stderr.write(wipe);
  }
}

export function resolveSession({ context }: Engine, name: string): IndexedSession {
  if (name !== 'last') return sessionInFile(context.index, name) ?? sessionByPrefix(context.index, name);
  const folder = process.cwd();
  try {
    return latestSessionIn(context.index, folder, createProjectFinder(context.locations.home)(folder));
  } catch (error) {
    const [newest] = error instanceof NotFoundError ? listSessions(context.index, { limit: 1 }) : [];
    if (!newest) throw error;
    // Offered and never taken in its place, since the command may be `forget`.
    const offer = `The newest elsewhere is ${newest.id.slice(0, 8)}: ${oneLine(newest.title, 60)}`;
    throw new NotFoundError(`${messageOf(error)} Run this in a project's folder, or give an id for "last".\n${offer}`);
  }
}
