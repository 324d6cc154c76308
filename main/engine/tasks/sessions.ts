import type { Facets } from '../../../shared/overview.ts';
import type { ListedSession, SessionDetail, SessionPage } from '../../../shared/session-list.ts';
import { readIndex } from '../../index/database.ts';
import { facetsOf } from '../../index/query/facets.ts';
import { countIndexed } from '../../index/query/problems.ts';
import { relayOf } from '../../index/query/relay.ts';
import {
  ancestorsOf,
  continuationsOf,
  type PageRequest,
  sessionPage,
  sessionTree,
} from '../../index/query/session-tree.ts';
import { getSession, publicSession, sessionByPrefix } from '../../index/query/sessions.ts';
import { sql } from '../../stores/sqlite.ts';
import type { Context } from '../context.ts';
import { resumeLineOf } from '../resume.ts';

export function facets({ index }: Context, _input: null): Facets & { problems: number } {
  return readIndex(index, () => ({ ...facetsOf(index), problems: countIndexed(index).problems }));
}

export function page({ index }: Context, request: PageRequest): SessionPage {
  return readIndex(index, () => sessionPage(index, request));
}

export function descendants({ index }: Context, id: string): ListedSession[] {
  return readIndex(index, () => sessionTree(index, publicSession(getSession(index, id))).slice(1));
}

export function detail(context: Context, id: string): SessionDetail {
  const { index } = context;
  return readIndex(index, () => {
    const session = sessionByPrefix(index, id);
    const source = sql<{ path: string; problems: number }>(
      index,
      'SELECT path, problem_count AS problems FROM sources WHERE n = ?',
    ).get(session.source);
    return {
      ...sessionTree(index, publicSession(session))[0],
      ancestors: ancestorsOf(index, session).map((ancestor) => ({ id: ancestor.id, title: ancestor.title })),
      continuedIn: continuationsOf(index, id),
      path: source?.path ?? '',
      problems: source?.problems ?? 0,
      resume: resumeLineOf(context, session, process.platform),
      relay: relayOf(index, session),
    };
  });
}
