import { messageOf, UserError } from '../../../shared/errors.ts';
import { HOOK_STATE_LABELS, type HookAction, type HookChange, type HookStatus } from '../../../shared/hooks.ts';
import { changeHooks, hookStatuses } from '../../engine/handoff/install.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { confirm } from '../confirm.ts';
import { locationsOf } from '../engine.ts';
import { exitStatusOf } from '../exit-status.ts';
import type { GlobalOptions } from '../options.ts';
import { paint, print, printJson, table, warn } from '../output.ts';

interface Options extends GlobalOptions {
  readonly yes?: boolean;
  readonly dryRun?: boolean;
}

export async function run(options: Options, action: string, ...names: string[]): Promise<void> {
  const scope = { locations: await locationsOf(options) };
  const named = names.map((name) => harnessNamed(name).id);
  const statuses = await hookStatuses(scope);
  if (action !== 'install' && action !== 'uninstall') {
    const shown = statuses.filter(({ harness }) => named.length === 0 || named.includes(harness));
    return options.json ? printJson(shown) : printStatuses(shown);
  }
  const changes: HookChange[] = [];
  for (const harness of named.length > 0 ? named : usualChoice(statuses, action)) {
    try {
      const plan = await changeHooks(scope, { harness, action, dryRun: true });
      if (!options.json) await printPlan(plan, action);
      const mustAsk = !options.yes && !options.json && process.stdin.isTTY;
      const goes = plan.diff !== '' && !options.dryRun && (!mustAsk || (await confirm('Make this change?')));
      const change = goes ? await changeHooks(scope, { harness, action, dryRun: false }) : plan;
      changes.push(change);
      if (goes && !options.json) await printDone(change);
    } catch (error) {
      // One harness's broken file is no reason to pass over the others.
      warn(`carryover: ${messageOf(error)}`);
      process.exitCode = exitStatusOf(error);
    }
  }
  if (options.json) await printJson(changes);
}

function usualChoice(statuses: readonly HookStatus[], action: HookAction): string[] {
  const chosen = statuses.filter(({ found }) => found).map(({ harness }) => harness);
  if (chosen.length > 0 || action === 'uninstall') return chosen;
  throw new UserError(
    `No harness that takes hooks was found. Name one: ${statuses.map(({ harness }) => harness).join(', ')}.`,
  );
}

function printStatuses(statuses: readonly HookStatus[]): Promise<void> {
  const rows = statuses.map(({ harness, state, found, path }) =>
    [harness, found ? HOOK_STATE_LABELS[state] : 'Harness not found', path].map((cell) => paint(cell)),
  );
  const problems = statuses.flatMap(({ problem }) => (problem ? paint(problem) : []));
  return print(table([{ title: 'Harness' }, { title: 'Hooks' }, { title: 'File' }], rows), ...problems);
}

function printPlan({ harness, path, diff }: HookChange, action: HookAction): Promise<void> {
  const { name } = harnessNamed(harness);
  if (diff === '') return print(paint(`${name}: ${action === 'install' ? 'already' : 'not'} installed in ${path}.`));
  const lines = diff
    .split('\n')
    .map((line) => paint(line, line[0] === '+' ? 'green' : line[0] === '-' ? 'red' : 'dim'));
  return print(paint(`${name}: ${path}`, 'bold'), ...lines);
}

function printDone({ path, backup, removed, note }: HookChange): Promise<void> {
  const verb = removed ? 'Removed' : backup ? 'Changed' : 'Wrote';
  const done = `${verb} ${path}.${backup ? ` The earlier file is ${backup}.` : ''}`;
  return print(paint(done), ...(note ? [paint(note, 'bold')] : []), '');
}
