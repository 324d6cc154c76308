import { text as readAll } from 'node:stream/consumers';
import { UsageError, UserError } from '../../../shared/errors.ts';
import { mapStrings, stringsIn } from '../../../shared/json.ts';
import {
  byPhase,
  PHASES,
  type PlanTask,
  progressOf,
  type Requirement,
  type TitledPlan,
} from '../../../shared/requirements.ts';
import { baseName, oneLine } from '../../../shared/text.ts';
import { createHider, labelledSecrets } from '../../analysis/redaction/known-secrets.ts';
import { redact } from '../../analysis/redaction/redact.ts';
import { Engine } from '../../engine/engine.ts';
import { plansInForce, titled } from '../../engine/task-plans.ts';
import type { PlanSource } from '../../engine/tasks/requirements.ts';
import { createProjectFinder } from '../../index/projects.ts';
import { listPlans, planOf, removeTasks, tickTask } from '../../user/task-plans.ts';
import { locationsOf, resolveSession, withEngine } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { paint, print, printJson, warn } from '../output.ts';

type Options = GlobalOptions & {
  readonly prompt?: number;
  readonly list?: boolean;
  readonly save: boolean;
  readonly done?: readonly number[];
  readonly undo?: readonly number[];
  readonly remove?: readonly number[];
  readonly clear?: boolean;
};

export async function run(options: Options, name?: string): Promise<void> {
  if (name !== undefined) return withEngine(options, (engine) => forSession(engine, options, name));
  if (options.prompt !== undefined)
    throw new UsageError('--prompt needs a session, as in `carryover tasks last --prompt 2`.');
  // A project's plan needs no session, so no store is read.
  const engine = new Engine(await locationsOf(options), 'when-worthwhile');
  try {
    await forProject(engine, options);
  } finally {
    await engine.close();
  }
}

function isAboutSaved({ list, done, undo, remove, clear }: Options): boolean {
  return Boolean(list || done || undo || remove || clear);
}

async function forProject(engine: Engine, options: Options): Promise<void> {
  const { context } = engine;
  const project = createProjectFinder(context.locations.home)(process.cwd());
  const text = isAboutSaved(options) || process.stdin.isTTY ? '' : await readAll(process.stdin);
  if (text.trim() !== '') return split(engine, options, { project, text });
  const plans = (): TitledPlan[] => listPlans(context.state, project).map((plan) => titled(context, plan));
  change(engine, options, plans(), null);
  return show(options, plans());
}

async function forSession(engine: Engine, options: Options, name: string): Promise<void> {
  const { context } = engine;
  const session = resolveSession(engine, name);
  const plans = (): TitledPlan[] => plansInForce(context, session).map((plan) => titled(context, plan));
  const hasOwn = plans().some(({ sessionId }) => sessionId === session.id);
  if (!isAboutSaved(options) && (!hasOwn || options.prompt !== undefined || !options.save))
    return split(engine, options, { sessionId: session.id, prompt: options.prompt });
  change(engine, options, plans(), session.id);
  return show(options, plans());
}

async function split(engine: Engine, options: Options, source: PlanSource): Promise<void> {
  const { owner, ...parts } = await engine.run('planRequest', { ...source, save: options.save });
  const { requirements, passedOver } = redacted(parts);
  const plan = options.save ? planOf(engine.context.state, owner) : undefined;
  const plans = plan ? [titled(engine.context, plan)] : [];
  if (options.json) return printJson({ plans: redacted(plans), requirements, passedOver });
  await (plan ? show(options, plans) : print(...phaseLines(requirements, ({ text }) => `  - ${paint(text)}`).slice(1)));
  if (passedOver.length > 0)
    warn(['\nNot taken as tasks:', ...passedOver.map((one) => `  ${oneLine(one, 110)}`)].join('\n'));
}

/** A mistyped number must not reach another project's plan, and one wrong number changes nothing. */
function change({ context }: Engine, options: Options, plans: readonly TitledPlan[], ownerId: string | null): void {
  const { done = [], undo = [], remove = [] } = options;
  const known = new Set(plans.flatMap(({ tasks }) => tasks.map(({ id }) => id)));
  const unknown = [...done, ...undo, ...remove].find((id) => !known.has(id));
  if (unknown !== undefined)
    throw new UserError(`There is no task ${unknown} here. \`carryover tasks --list\` shows the numbers.`);
  for (const id of [...done, ...undo]) tickTask(context.state, id, !undo.includes(id));
  const cleared = options.clear ? (plans.find(({ sessionId }) => sessionId === ownerId)?.tasks ?? []) : [];
  if (remove.length + cleared.length > 0) removeTasks(context.state, [...remove, ...cleared.map(({ id }) => id)]);
}

/** The hooks send agents to this command, which would show them what their brief leaves out. */
function redacted<Value>(value: Value): Value {
  const hide = createHider(labelledSecrets(stringsIn(value).map((text) => ({ kind: 'prompt', at: null, text }))));
  return mapStrings(value, (text) => hide(redact(text).text));
}

function show(options: Options, stored: readonly TitledPlan[]): Promise<void> {
  const plans = redacted(stored);
  if (options.json) return printJson({ plans });
  if (plans.length === 0)
    return print('No plan here. Make one with `carryover tasks < request.txt` or `carryover tasks last`.');
  return print(plans.map(describePlan).join('\n\n'));
}

function describePlan(plan: TitledPlan): string {
  const owner = plan.sessionId
    ? `Session ${plan.sessionTitle ?? plan.sessionId}`
    : `Project ${baseName(plan.project ?? '')}`;
  const width = String(Math.max(...plan.tasks.map(({ id }) => id))).length;
  const line = ({ id, done, text }: PlanTask): string =>
    `  [${done ? 'x' : ' '}] ${paint(String(id).padStart(width), 'dim')}  ${paint(text, done ? 'dim' : undefined)}`;
  return [
    `${paint(oneLine(owner, 100), 'bold')}  ${paint(progressOf(plan), 'dim')}`,
    ...phaseLines(plan.tasks, line),
  ].join('\n');
}

function phaseLines<Item extends Requirement>(all: readonly Item[], line: (item: Item) => string): string[] {
  return byPhase(all).flatMap(({ phase, items }) => ['', paint(PHASES[phase], 'bold'), ...items.map(line)]);
}
