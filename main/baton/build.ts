import { type Baton, type BatonRequest, BUDGET, isInBaton } from '../../shared/baton.ts';
import { UserError } from '../../shared/errors.ts';
import type { TaskPlan } from '../../shared/requirements.ts';
import { planCandidates } from './contents/plan.ts';
import { frameOf, type GivingSession } from './frame.ts';
import { score } from './salience.ts';
import { select } from './select.ts';
import { type FileInPlay, filesInPlay } from './skeleton/files-in-play.ts';
import { skeletonCandidates } from './skeleton/fold.ts';
import type { Study } from './study.ts';
import { targetNamed } from './targets.ts';
import { treeCandidates } from './tree/candidates.ts';
import { startReadingTree } from './tree/git.ts';
import { localFolder } from './tree/project-files.ts';

export interface BatonSource {
  readonly session: GivingSession;
  readonly plans?: readonly TaskPlan[];
  /** Called once git has been started, so that the two work side by side. */
  study(): Study;
}

export interface BuiltBaton extends Pick<Study, 'hide'> {
  readonly baton: Baton;
  /** Every file that has a skeleton, whether or not there was room for it. */
  readonly files: readonly FileInPlay[];
}

export async function buildBaton(source: BatonSource, request: Omit<BatonRequest, 'id'>): Promise<BuiltBaton> {
  const { session, plans = [] } = source;
  const { budget = BUDGET.usual } = request;
  if (!(budget >= BUDGET.least)) throw new UserError(`A baton needs a budget of at least ${BUDGET.least} tokens.`);
  const target = targetNamed(request.to);
  const folder = localFolder(session.cwd);
  const starting = folder ? startReadingTree(folder) : undefined;
  const { reading, items: fromHistory, size, hide } = source.study();
  const started = await starting;
  const files = folder && started ? await filesInPlay(folder, reading, started.tree) : [];
  const current = [
    ...planCandidates(plans),
    ...treeCandidates(reading, await started?.tree),
    ...skeletonCandidates(files),
  ];
  const { markdown, tokens, items, budgetNeeded } = select(
    frameOf({ ...session, title: hide(session.title) }, reading, target),
    [...fromHistory, ...score(current, reading, hide)],
    { budget, off: new Set(request.off), on: new Set(request.on) },
  );
  const rules = items.filter(({ category }) => category === 'rule');
  const receipt = {
    budget,
    tokens,
    session: size,
    rules: { included: rules.filter(isInBaton).length, total: rules.length, budgetNeeded },
    secretsRedacted: markdown.split('[REDACTED:').length - 1,
  };
  return { baton: { sessionId: session.id, markdown, receipt, items, folder }, files, hide };
}
