import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { scratch } from './scratch.ts';

export const BIN = fileURLToPath(new URL('../../bin/carryover.js', import.meta.url));

/** An environment that cannot reach the real home. */
export function cleanEnv(extra = {}) {
  const home = scratch();
  return { PATH: process.env.PATH, HOME: home, USERPROFILE: home, TZ: 'UTC', ...extra };
}

/** The built command, on scratch folders. */
export function commandLine(home, { dataDir = scratch(), env = {}, cwd = home } = {}) {
  const options = { env: cleanEnv(env), cwd, maxBuffer: 1 << 28 };
  const run = (...args) =>
    new Promise((resolve) => {
      execFile(
        process.execPath,
        [BIN, ...args, '--home', home, '--data-dir', dataDir],
        options,
        (error, stdout, stderr) => resolve({ status: error?.code ?? error?.signal ?? 0, stdout, stderr }),
      );
    });
  const json = async (...args) => {
    const { status, stdout, stderr } = await run(...args, '--json');
    if (status !== 0) throw new Error(`carryover ${args.join(' ')} exited with ${status}: ${stderr}`);
    return JSON.parse(stdout);
  };
  return { dataDir, run, json };
}
