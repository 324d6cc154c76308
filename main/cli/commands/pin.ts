import { type DropReport, isLost } from '../../../shared/audit.ts';
import { isRule, lostRulesOf } from '../../../shared/audit-views.ts';
import { UserError } from '../../../shared/errors.ts';
import { plural } from '../../../shared/format.ts';
import type { PinPlan } from '../../../shared/pin.ts';
import { oneLine } from '../../../shared/text.ts';
import type { Engine } from '../../engine/engine.ts';
import { confirm } from '../confirm.ts';
import { resolveSession, withEngine } from '../engine.ts';
import type { GlobalOptions } from '../options.ts';
import { paint, print, printJson, warn } from '../output.ts';
import { warnOfShortCopy } from '../short-copy-note.ts';

type Options = GlobalOptions & { readonly shared?: boolean; readonly yes?: boolean };

export function run(options: Options, name: string, ...given: string[]): Promise<void> {
  return withEngine(options, async (engine) => {
    const session = resolveSession(engine, name);
    warnOfShortCopy(session);
    const { id } = session;
    const texts = given.length > 0 ? given : await latestLosses(engine, id);
    const request = { id, texts, shared: options.shared };
    const { digest, ...plan } = await engine.run('planPin', request);
    if (!options.json) await print(...describePlan(plan));
    const written = plan.added.length > 0 && (options.yes === true || (!options.json && (await isAgreed(plan))));
    if (written) await engine.run('pin', { ...request, digest });
    if (options.json) await printJson({ ...plan, written });
    else if (written)
      await print(`Pinned ${plural(plan.added.length, 'rule')} to ${paint(plan.path)}.`, plan.takesEffect);
    else if (plan.added.length > 0) warn('Nothing was written. --yes pins without asking.');
  });
}

/** An earlier compaction's losses are lost again by the latest, unless the user has lifted them since. */
async function latestLosses(engine: Engine, id: string): Promise<string[]> {
  const report = await engine.run('audit', { id });
  const rules = report.compactions.slice(-1).flatMap(lostRulesOf);
  if (rules.length === 0) throw new UserError(`${whyNoRules(report)} Give the text to pin after the session's id.`);
  return rules.map(({ text }) => text);
}

function whyNoRules({ compactions }: DropReport): string {
  const lost = compactions.flatMap(({ items }) => items.filter(isRule).filter(isLost));
  if (lost.length === 0) return 'No lost rule was found in this session.';
  return lost.every(({ ended }) => ended)
    ? 'No rule that this session lost still stands.'
    : 'Of the rules that still stand, none was found lost in the latest compaction.';
}

function describePlan({ path, isNew, patch, alreadyPinned }: Omit<PinPlan, 'digest'>): string[] {
  const diff = [`--- ${isNew ? '/dev/null' : path}`, `+++ ${path}`, ...patch.split('\n')];
  return [
    ...alreadyPinned.map(({ text, file }) => `Already in ${file}: ${oneLine(text, 200)}`),
    ...(patch ? diff.map((line) => paint(line, line.startsWith('+') ? 'green' : undefined)) : []),
  ];
}

/** The change is shown on standard output, so that must be the terminal too. */
async function isAgreed({ file }: Pick<PinPlan, 'file'>): Promise<boolean> {
  return process.stdin.isTTY && process.stdout.isTTY ? confirm(`Add this to ${file}?`) : false;
}
