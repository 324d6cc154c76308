import { spawnSync } from 'node:child_process';
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../../shared/errors.ts';
import { argumentsOf, runCommand } from '../product.ts';
import { againstFloor, againstMemoryCap, duration, megabytes, percentile, type Result } from '../result.ts';
import type { Trial } from '../trial.ts';

const PEER_FACTOR = 8;

export async function firstUsage(trial: Trial): Promise<Result[]> {
  const { home } = await trial.history();
  const dataDir = trial.emptyFolder();
  const [{ ms }, floorMs] = await trial.withFloor(() => runCommand({ home, dataDir }, 'usage', '--json'));
  rmSync(dataDir, { recursive: true });
  return [againstFloor('First `usage`, from an empty data folder', ms, floorMs, 2.5)];
}

export async function firstIndex(trial: Trial): Promise<Result[]> {
  const { bytes } = await trial.history();
  const folders = await trial.kept();
  const [{ ms, peakBytes }, floorMs] = await trial.withFloor(() => runCommand(folders, 'index'));
  const { size } = statSync(join(folders.dataDir, 'index.db'));
  const measured = `${((100 * size) / bytes).toFixed(0)}% (${megabytes(size)})`;
  return [
    againstFloor('First `index`, archive and search included', ms, floorMs, 6),
    againstMemoryCap('Peak memory of that `index`', peakBytes),
    { what: '`index.db`', target: '50% of the history', measured, met: size <= bytes / 2 },
  ];
}

/** Undefined when there is no such program. */
function medianRun(runs: number, program: string, args: string[], env: NodeJS.ProcessEnv): number | undefined {
  const times: number[] = [];
  while (times.length < runs) {
    const start = performance.now();
    const { error, status, stderr } = spawnSync(program, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
    if (codeOf(error) === 'ENOENT') return undefined;
    if (status !== 0) throw new Error(`${program} failed: ${error ?? stderr}`);
    times.push(performance.now() - start);
  }
  return percentile(times, 0.5);
}

export async function laterUsage(trial: Trial): Promise<Result[]> {
  const folders = await trial.indexed();
  // Nothing else of the environment, where a variable could point the peer at other stores.
  const env = { PATH: process.env.PATH, HOME: folders.home, USERPROFILE: folders.home };
  const ours = medianRun(9, process.execPath, argumentsOf(folders, ['usage', '--json']), env);
  const bare = medianRun(9, process.execPath, ['-e', ''], env);
  const peer = medianRun(3, 'ccusage', ['daily', '--offline', '--json'], env);
  if (ours === undefined || bare === undefined) throw new Error('Node could not be started');
  const times = `${duration(ours)}, of which Node's own start is ${duration(bare)}`;
  return [
    {
      what: '`usage --json` afterwards, whole process',
      target: `${PEER_FACTOR} times as fast as ccusage`,
      measured: peer
        ? `${(peer / ours).toFixed(1)} times (${times}; ccusage ${duration(peer)})`
        : `${times}; ccusage is not on the PATH`,
      met: peer === undefined ? undefined : peer >= PEER_FACTOR * ours,
    },
  ];
}
