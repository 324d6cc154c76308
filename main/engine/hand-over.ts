import type { Baton, BatonRequest, BatonTarget, SavedBaton } from '../../shared/baton.ts';
import { launchPrompt } from '../../shared/baton-mark.ts';
import { UsageError, UserError } from '../../shared/errors.ts';
import type { Command } from '../../shared/harnesses.ts';
import { TARGETS, targetNamed } from '../baton/targets.ts';
import { getSession } from '../index/query/sessions.ts';
import type { Engine } from './engine.ts';
import { findProgram, type Host, withLoginPath } from './programs.ts';
import { resumeLineOf, resumeOf } from './resume.ts';
import { openTerminal } from './terminal.ts';

export async function listTargets(host: Host): Promise<BatonTarget[]> {
  const hosts = [host, await withLoginPath(host)];
  const isInstalled = ([program]: Command): boolean => hosts.some((one) => findProgram(program, one));
  return TARGETS.map(({ id, name, launch }) => ({ id, name, starts: launch !== undefined && isInstalled(launch('')) }));
}

/** Where no terminal opens, the user is told what to do by hand. */
async function openOrAdvise(
  engine: Engine,
  job: { command: Command; cwd: string | null },
  host: Host,
  advice: string,
): Promise<void> {
  try {
    await openTerminal({ ...job, dataDir: engine.context.locations.dataDir }, host);
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${error.message} ${advice}`) : error;
  }
}

/** Saves the baton, and starts the target in a terminal with a prompt that points at the file. */
export async function startWithBaton(
  engine: Engine,
  request: BatonRequest,
  host: Host,
): Promise<{ baton: Baton; saved: SavedBaton }> {
  const { name, launch } = targetNamed(request.to);
  if (!launch) {
    const able = TARGETS.flatMap((target) => (target.launch ? target.id : []));
    throw new UsageError(`${name} cannot be started from here. These can: ${able.join(', ')}.`);
  }
  const { baton, saved } = await engine.run('saveBaton', request);
  const prompt = launchPrompt(saved.ownPath, baton.sessionId);
  const advice = `The baton is saved: ask ${name} to read ${saved.ownPath}.`;
  await openOrAdvise(engine, { command: launch(prompt), cwd: saved.folder }, host, advice);
  return { baton, saved };
}

/** Opens the session in its own harness. Returns what the harness wants the user to know, if anything. */
export async function resumeInTerminal(engine: Engine, id: string, host: Host): Promise<string | null> {
  const session = getSession(engine.context.index, id);
  const resume = resumeOf(engine.context, session);
  if ('unavailable' in resume) throw new UserError(resume.unavailable);
  const byHand = resumeLineOf(engine.context, session, host.platform);
  const advice = 'line' in byHand ? `The command is: ${byHand.line}` : '';
  await openOrAdvise(engine, { command: resume.command, cwd: session.cwd }, host, advice);
  return resume.note ?? null;
}
