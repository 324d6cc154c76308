import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { openDatabase } from '../../main/stores/sqlite.ts';
import { filesUnder } from '../history/generate.ts';
import { argumentsOf, runCommand } from '../product.ts';
import { duration, percentile, type Result } from '../result.ts';
import type { Trial } from '../trial.ts';

const TARGET_MS = 300;
const RUNS = 5;

/** Each hook on the largest Claude Code transcript, while another process holds the index's write lock. */
export async function hooks(trial: Trial): Promise<Result[]> {
  const folders = { home: (await trial.history()).home, dataDir: trial.emptyFolder() };
  const [largest] = filesUnder(join(folders.home, '.claude', 'projects')).sort((one, other) => other.size - one.size);
  if (!largest) throw new Error('The history has no Claude Code transcript');
  const session = { session_id: basename(largest.path, '.jsonl'), transcript_path: largest.path, cwd: folders.home };
  writeFileSync(join(folders.dataDir, 'settings.json'), '{ "handoffAt": "off" }');
  await runCommand(folders, 'checkpoint', session.session_id);

  const index = openDatabase(join(folders.dataDir, 'index.db'));
  index.exec('BEGIN IMMEDIATE');
  const time = (what: string, event: string, input: object, answers: boolean): Result => {
    const times = Array.from({ length: RUNS }, () => {
      const start = performance.now();
      const options = { input: JSON.stringify({ ...session, ...input }), env: { HOME: folders.home } };
      const { stdout } = spawnSync(process.execPath, argumentsOf(folders, ['hook', 'claude-code', event]), options);
      if (stdout.length > 0 !== answers) throw new Error(`The ${event} hook did not answer as expected`);
      return performance.now() - start;
    });
    const median = percentile(times, 0.5);
    return { what, target: duration(TARGET_MS), measured: duration(median), met: median < TARGET_MS };
  };
  const results = [
    time('Hook at a stop', 'stop', {}, false),
    time('Hook after a compaction', 'session-start', { source: 'compact' }, true),
  ];
  index.close();
  rmSync(folders.dataDir, { recursive: true });
  return results;
}
