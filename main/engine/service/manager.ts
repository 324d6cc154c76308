import { execFile } from 'node:child_process';
import { UserError } from '../../../shared/errors.ts';
import type { Command } from '../../../shared/harnesses.ts';
import type { ServiceStatus } from '../../../shared/service.ts';
import { oneLine } from '../../../shared/text.ts';
import { findProgram, type Host } from '../programs.ts';
import type { SelfCommand } from '../self-command.ts';

/** Tells our definition from a file of the user's under the same name. */
export const WRITTEN_BY_US = 'Written by `carryover service install`, which replaces this file.';

/** One system's way to keep a process running for the user. */
export interface Manager {
  readonly name: ServiceStatus['manager'];
  /** The program that speaks to it. */
  readonly program: string;
  readonly definitionPath: string;
  readonly encoding: 'utf8' | 'utf16le';
  readonly log: string | null;
  definition(service: SelfCommand): string;
  /** Takes up the definition as it is on disk, and starts the service. */
  start(): Promise<void>;
  /** Until the next login. It is no fault if nothing runs. */
  stop(): Promise<void>;
  /** Called while the definition is still there. */
  unregister(): Promise<void>;
  /** Null when nothing runs, and undefined where the manager names no process. */
  pid(): Promise<number | null | undefined>;
}

export interface Reply {
  readonly ok: boolean;
  readonly output: string;
}

const PATIENCE_MS = 60_000;

/** Runs a manager's program, with no shell. */
export function ask(host: Host, [name, ...words]: Command): Promise<Reply> {
  const program = findProgram(name, host);
  if (!program) return Promise.reject(new UserError(`${name} is not on the PATH.`));
  return new Promise((resolve) => {
    execFile(program, words, { env: host.env, timeout: PATIENCE_MS, windowsHide: true }, (error, stdout, stderr) =>
      resolve({ ok: !error, output: error ? stderr || stdout || error.message : stdout }),
    );
  });
}

export async function order(host: Host, command: Command): Promise<string> {
  const { ok, output } = await ask(host, command);
  if (!ok) throw new UserError(`\`${command.join(' ')}\` failed: ${oneLine(output, 400)}`);
  return output;
}

/** Says whether it came true in time. */
export async function eventually(isTrue: () => boolean | Promise<boolean>, patienceMs = 30_000): Promise<boolean> {
  const deadline = Date.now() + patienceMs;
  while (!(await isTrue())) {
    if (Date.now() > deadline) return false;
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  return true;
}

export function xmlText(text: string): string {
  return text.replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
