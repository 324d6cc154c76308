import type { Marks } from '../../shared/audit.ts';
import { type Baton, type BatonRequest, BUDGET, isInBaton } from '../../shared/baton.ts';
import { UserError } from '../../shared/errors.ts';
import type { HistoryEvent } from '../../shared/events.ts';
import type { TaskPlan } from '../../shared/requirements.ts';
import type { Session } from '../../shared/sessions.ts';
import { createHider, type Hider, labelledSecrets } from '../analysis/redaction/known-secrets.ts';
import { historyCandidates } from './contents/all.ts';
import { planCandidates } from './contents/plan.ts';
import { frameOf } from './frame.ts';
import { render } from './layout.ts';
import { type Reading, readingOf } from './reading.ts';
import { score } from './salience.ts';
import { select } from './select.ts';
import { type FileInPlay, filesInPlay } from './skeleton/files-in-play.ts';
import { skeletonCandidates } from './skeleton/fold.ts';
import { ANY_AGENT, targetNamed } from './targets.ts';
import { estimateHistory } from './tokens.ts';
import { treeCandidates } from './tree/candidates.ts';
import { readWorkingTree } from './tree/git.ts';
import { localFolder } from './tree/project-files.ts';

export interface SessionHistory {
  readonly session: Session;
  readonly history: readonly HistoryEvent[];
  readonly marks: Marks;
}

export interface BatonSource extends SessionHistory {
  readonly plans?: readonly TaskPlan[];
  /** Finds the session that a received baton came from. */
  find(sessionId: string): SessionHistory | undefined;
}

export interface BuiltBaton {
  readonly baton: Baton;
  /** Every file that has a skeleton, whether or not there was room for it. */
  readonly files: readonly FileInPlay[];
  /** Takes out what the history shows to be a secret. */
  readonly hide: Hider;
}

export async function buildBaton(source: BatonSource, request: Omit<BatonRequest, 'id'>): Promise<BuiltBaton> {
  const { session, history } = source;
  const { budget = BUDGET.usual } = request;
  if (!(budget >= BUDGET.least)) throw new UserError(`A baton needs a budget of at least ${BUDGET.least} tokens.`);
  const target = targetNamed(request.to);
  const folder = localFolder(session.cwd);
  const pendingTree = folder ? readWorkingTree(folder) : undefined;
  const histories = [history];
  const find = (origin: string): SessionHistory | undefined => {
    const found = source.find(origin);
    if (found) histories.push(found.history);
    return found;
  };
  const reading = read({ ...source, find }, [session.id]);
  const hide = createHider(labelledSecrets(histories.flat()));
  const tree = await pendingTree;
  const files = folder ? await filesInPlay(folder, reading, tree) : [];
  const candidates = [
    ...historyCandidates(reading),
    ...planCandidates(source.plans ?? []),
    ...treeCandidates(reading, tree),
    ...skeletonCandidates(files),
  ];
  const { markdown, tokens, items, budgetNeeded } = select(
    frameOf({ ...session, title: hide(session.title) }, reading, target),
    score(candidates, reading, hide),
    {
      budget,
      off: new Set(request.off),
      on: new Set(request.on),
    },
  );
  const rules = items.filter(({ category }) => category === 'rule');
  const receipt = {
    budget,
    tokens,
    session: estimateHistory(history),
    rules: { included: rules.filter(isInBaton).length, total: rules.length, budgetNeeded },
    secretsRedacted: markdown.split('[REDACTED:').length - 1,
  };
  return { baton: { sessionId: session.id, markdown, receipt, items, folder }, files, hide };
}

/** `visited` ends the walk where two sessions have handed batons to each other. */
function read(source: BatonSource, visited: readonly string[]): Reading {
  const lookUp = (origin: string, until: number | null): string | undefined => {
    const found = visited.includes(origin) ? undefined : source.find(origin);
    if (!found) return undefined;
    const history = found.history.filter(({ at }) => at === null || until === null || at <= until);
    const reading = read({ ...source, ...found, history }, [...visited, origin]);
    const page = { entries: historyCandidates(reading), noRoom: [], switchedOff: [], terse: true };
    return render(frameOf(found.session, reading, ANY_AGENT), page);
  };
  return readingOf(source.history, { cwd: source.session.cwd, marks: source.marks, lookUp });
}
