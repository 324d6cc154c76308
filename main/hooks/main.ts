import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { UserError } from '../../shared/errors.ts';
import { HOOK_EVENTS } from '../../shared/hooks.ts';
import { isObject, type JsonObject, parseJson } from '../../shared/json.ts';
import type { Locations } from '../engine/context.ts';
import { type LocationFlags, resolveLocations } from '../engine/locations.ts';
import { selfCommand } from '../engine/self-command.ts';
import { harnessNamed } from '../harnesses/registry.ts';
import { type Answer, answerHook } from './answer.ts';

const INPUT_WAIT_MS = 3000;

/** `carryover hook HARNESS EVENT`. Whatever goes wrong, it prints nothing and exits with 0. */
export async function runHook(words: readonly string[], flags: LocationFlags): Promise<void> {
  const giveUp = async (fault: unknown): Promise<never> => {
    const { dataDir } = resolveLocations({ dataDir: flags.dataDir }, process.env);
    (await import('./log.ts')).logFault(dataDir, words, fault);
    return process.exit(0);
  };
  process.on('uncaughtException', (fault) => void giveUp(fault).catch(() => process.exit(0)));
  await respond(words, flags).catch(giveUp);
}

async function respond([name = '', eventName]: readonly string[], flags: LocationFlags): Promise<void> {
  const locations = resolveLocations(flags, process.env);
  const harness = harnessNamed(name);
  const event = HOOK_EVENTS.find((known) => known === eventName);
  if (!event) throw new UserError(`Unknown event "${eventName ?? ''}". Known: ${HOOK_EVENTS.join(', ')}.`);
  const { reply, followUp } = await answerHook(locations, harness, event, await readInput(), Date.now());
  if (reply) process.stdout.write(`${typeof reply === 'string' ? reply : JSON.stringify(reply)}\n`);
  if (followUp) detach(harness.id, followUp, locations);
}

async function readInput(): Promise<JsonObject> {
  const timer = setTimeout(() => process.stdin.destroy(new UserError('No input came.')), INPUT_WAIT_MS);
  const input = parseJson(await text(process.stdin).finally(() => clearTimeout(timer)));
  if (isObject(input)) return input;
  throw new UserError("The hook's input is not a JSON object.");
}

function detach(harness: string, work: NonNullable<Answer['followUp']>, locations: Locations): void {
  const args = ['hook-follow-up', harness, work.sessionId, ...(work.transcript ? [work.transcript] : [])];
  const [program, ...words] = selfCommand(locations, args).command;
  // The default data folder goes without a flag, and the environment could name another.
  const env = { ...process.env, CARRYOVER_DATA_DIR: locations.dataDir };
  spawn(program, words, { env, detached: true, stdio: 'ignore', windowsHide: true, cwd: locations.dataDir }).unref();
}
