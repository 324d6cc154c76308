import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { wholeNumber } from '../main/cli/options.ts';
import { messageOf } from '../shared/errors.ts';
import { MEGABYTE, type Result, tableRow } from './result.ts';
import { baton } from './rows/baton.ts';
import { firstIndex, firstUsage, laterUsage } from './rows/commands.ts';
import { drawnHistory, drawnList, drawnLongSession } from './rows/drawn.ts';
import { hooks } from './rows/hooks.ts';
import { append, firstStart, many, queries } from './rows/window.ts';
import { Trial } from './trial.ts';

const ROWS: Readonly<Record<string, (trial: Trial) => Promise<Result[]>>> = {
  start: firstStart,
  usage: firstUsage,
  index: firstIndex,
  warm: laterUsage,
  queries,
  append,
  many,
  drawn: async (trial) => [
    ...(await drawnHistory(trial)),
    ...(await drawnLongSession(trial)),
    ...(await drawnList(trial)),
  ],
  baton,
  hooks,
};

const program = new Command('npm run bench --')
  .addArgument(new Argument('[rows...]', 'measure only these').choices(Object.keys(ROWS)))
  .option('--home <dir>', 'a home to read (default: a generated one)')
  .option('--megabytes <number>', 'the size of the generated home', wholeNumber(1), 1000)
  .option('--session-megabytes <number>', 'the size of the session for "append"', wholeNumber(1), 500)
  .option('--sessions <number>', 'how many sessions for "many"', wholeNumber(1), 15_000)
  .parse();
const options = program.opts<{ home?: string; megabytes: number; sessionMegabytes: number; sessions: number }>();
const sizes = {
  historyBytes: options.megabytes * MEGABYTE,
  longSessionBytes: options.sessionMegabytes * MEGABYTE,
  manySessions: options.sessions,
};

const machine = `${availableParallelism()} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)} at the start`;
const scratch = mkdtempSync(join(tmpdir(), 'carryover-bench-'));
const trial = new Trial(scratch, sizes, options.home && resolve(process.env.INIT_CWD ?? '.', options.home));
const removeScratch = (): void => rmSync(scratch, { recursive: true, force: true });
process.on('exit', removeScratch).on('SIGINT', () => process.exit(130));

console.log('| What | Target | Measured | |\n| --- | --- | --- | --- |');
for (const [name, measure] of Object.entries(ROWS)) {
  if (program.args.length > 0 && !program.args.includes(name)) continue;
  try {
    for (const result of await measure(trial)) console.log(tableRow(result));
  } catch (error) {
    console.error(`"${name}" could not be measured: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
console.log(`\n${machine}, Node ${process.version}. ${trial.summary}`);
