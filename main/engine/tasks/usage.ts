import type { ListedRequest, OutputShare, RequestOrder, SessionUsage } from '../../../shared/session-usage.ts';
import type { SessionShare, UsageQuery, UsageReport } from '../../../shared/usage-report.ts';
import { costliestOutputs } from '../../analysis/output-costs.ts';
import { readIndex } from '../../index/database.ts';
import { readEvents } from '../../index/query/events.ts';
import { getSession } from '../../index/query/sessions.ts';
import { sessionsBehind, usageReport } from '../../index/usage/report.ts';
import { ownRequests, requestPage } from '../../index/usage/requests.ts';
import { sessionUsage } from '../../index/usage/session-usage.ts';
import type { Context } from '../context.ts';

export function usage({ index }: Context, query: UsageQuery): UsageReport {
  return readIndex(index, () => usageReport(index, query));
}

export function usageSessions(
  { index }: Context,
  query: UsageQuery & { key?: string | null; limit: number },
): SessionShare[] {
  return readIndex(index, () => sessionsBehind(index, query, query.key, query.limit));
}

export function usageOfSession({ index }: Context, id: string): SessionUsage {
  return readIndex(index, () => sessionUsage(index, getSession(index, id)));
}

export function requests(
  { index }: Context,
  input: { id: string; order: RequestOrder; page: number },
): ListedRequest[] {
  return readIndex(index, () => requestPage(index, getSession(index, input.id).n, input.order, input.page));
}

export async function outputCosts(context: Context, id: string): Promise<OutputShare[]> {
  const [{ index }, pricer] = [context, await context.pricer()];
  return readIndex(index, () => {
    const session = getSession(index, id);
    const sending = { events: readEvents(index, session), requests: ownRequests(index, session.n), cwd: session.cwd };
    return costliestOutputs(sending, pricer);
  });
}
