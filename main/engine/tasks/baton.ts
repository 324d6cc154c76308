import type { Baton, BatonRequest, SavedBaton } from '../../../shared/baton.ts';
import { UserError } from '../../../shared/errors.ts';
import { type BuiltBaton, buildBaton, type SessionHistory } from '../../baton/build.ts';
import { type Ledger, ledgerOf } from '../../baton/ledger.ts';
import { saveBaton as save } from '../../baton/save.ts';
import { readIndex } from '../../index/database.ts';
import { readHistory } from '../../index/query/events.ts';
import { findSession, getSession, type IndexedSession } from '../../index/query/sessions.ts';
import { marksOf } from '../audits/marks.ts';
import type { Context } from '../context.ts';
import { plansInForce } from '../task-plans.ts';

/** With `projects`, a received baton is filled in only from their sessions: its mark can name any session. */
type ConfinedRequest = BatonRequest & { readonly projects?: readonly string[] | null };

function build(context: Context, { id, projects, ...choices }: ConfinedRequest): Promise<BuiltBaton> {
  const { index } = context;
  const withHistory = (session: IndexedSession): SessionHistory => ({
    session,
    history: readHistory(index, session),
    marks: marksOf(context, session),
  });
  const find = (origin: string): SessionHistory | undefined =>
    readIndex(index, () => {
      const session = findSession(index, origin);
      return session && (!projects || projects.includes(session.project ?? '')) ? withHistory(session) : undefined;
    });
  const source = readIndex(index, () => withHistory(getSession(index, id)));
  return buildBaton({ ...source, plans: plansInForce(context, source.session), find }, choices);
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
