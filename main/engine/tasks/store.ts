import { NotFoundError } from '../../../shared/errors.ts';
import type { SessionStore, StoreContents } from '../../../shared/store.ts';
import { readEvents } from '../../index/query/events.ts';
import { getSession } from '../../index/query/sessions.ts';
import { readJob } from '../../index/source-rows.ts';
import {
  countStatements,
  type Holding,
  holdingsOfHarness,
  holdingsOfSource,
  measureBytes,
  measureWholeFiles,
  sessionsIn,
} from '../../index/store/holdings.ts';
import { cleanTokens, rawTokens } from '../../index/store/paste-cost.ts';
import { whatIsRecoverable } from '../../index/store/recoverable.ts';
import { checkTotal } from '../../index/usage/total-check.ts';
import type { Database } from '../../stores/sqlite.ts';
import type { Context } from '../context.ts';
import { accessOf } from '../job-scope.ts';

function listedIn(db: Database, held: readonly Holding[]): number[] {
  return sessionsIn(db, held).flatMap(({ n, listed }) => (listed ? n : []));
}

async function pasteTokens(context: Context, held: readonly Holding[]): Promise<StoreContents['pasteTokens']> {
  const clean = cleanTokens(context.index, listedIn(context.index, held));
  return { clean, raw: await rawTokens(held, ({ n, ...job }) => accessOf(context, readJob(context.index, n) ?? job)) };
}

export async function sessionStore(context: Context, id: string): Promise<SessionStore> {
  const { index } = context;
  const session = getSession(index, id);
  const held = holdingsOfSource(index, session.source);
  const [holding] = held;
  if (!holding) throw new NotFoundError('The index no longer has the files of this session.');
  const events = readEvents(index, session, { brief: true });
  return {
    sessions: listedIn(index, held).length,
    recoverable: whatIsRecoverable({ session, holding, events, check: checkTotal(index, session) }),
    contents: {
      ...measureBytes(held),
      ...countStatements(index, [session.n], 'session'),
      pasteTokens: await pasteTokens(context, held),
    },
  };
}

export async function harnessStore(context: Context, harness: string): Promise<StoreContents> {
  const { index } = context;
  const held = holdingsOfHarness(index, harness);
  const sessions = sessionsIn(index, held).map(({ n }) => n);
  return {
    ...measureWholeFiles(held),
    ...countStatements(index, sessions, 'store'),
    pasteTokens: await pasteTokens(context, held),
  };
}
