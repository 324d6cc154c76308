import type { Baton, BatonRequest, SavedBaton } from '../../../shared/baton.ts';
import { UserError } from '../../../shared/errors.ts';
import { type BuiltBaton, buildBaton } from '../../baton/build.ts';
import { type Ledger, ledgerOf } from '../../baton/ledger.ts';
import { saveBaton as save } from '../../baton/save.ts';
import { getSession } from '../../index/query/sessions.ts';
import { studyFor } from '../baton-study.ts';
import type { Context } from '../context.ts';
import { isBaseMissing } from '../missing-base.ts';
import { plansInForce } from '../task-plans.ts';

type ConfinedRequest = BatonRequest & { readonly projects?: readonly string[] | null };

function build(context: Context, { id, projects = null, ...choices }: ConfinedRequest): Promise<BuiltBaton> {
  const session = getSession(context.index, id);
  const plans = plansInForce(context, session);
  const giving = { ...session, lacksBeginning: isBaseMissing(context, session) };
  return buildBaton({ session: giving, plans, study: () => studyFor(context, id, projects) }, choices);
}

export async function baton(context: Context, request: BatonRequest): Promise<Baton> {
  return (await build(context, request)).baton;
}

export async function batonWithLedger(
  context: Context,
  request: ConfinedRequest,
): Promise<{ baton: Baton; ledger: Ledger }> {
  const built = await build(context, request);
  return { baton: built.baton, ledger: ledgerOf(built) };
}

export async function saveBaton(context: Context, request: BatonRequest): Promise<{ baton: Baton; saved: SavedBaton }> {
  const built = await build(context, request);
  const { folder, markdown } = built.baton;
  if (folder) return { baton: built.baton, saved: save(folder, markdown, ledgerOf(built)) };
  const { cwd } = getSession(context.index, request.id);
  const cause = cwd ? `The session's folder ${cwd} is not on this machine` : 'The session names no folder';
  throw new UserError(`${cause}, so there is nowhere to save the baton. Copy it instead.`);
}
