import type { UseQueryResult } from '@tanstack/react-query';
import type { DropReport } from '../../shared/audit.ts';
import type { Mark, TimelineNotes } from '../../shared/audit-views.ts';
import type { Session } from '../../shared/sessions.ts';
import { api, unwrap } from '../api/client.ts';
import { act, useFixed, useLive } from '../api/queries.ts';

const route = api.sessions[':id'];

export function useMarks(id: string): UseQueryResult<Mark[]> {
  return useLive(['marks', id], () => unwrap(route.marks.$get({ param: { id } })));
}

/** Not a live query: those hold up the status, and a first analysis can take long. */
function useAnalysis<Data>(name: string, session: Session, fetch: () => Promise<Data>): UseQueryResult<Data> {
  const marks = useMarks(session.id);
  const key = [name, session.id, session.revision, marks.data?.map(({ kind, itemId }) => kind + itemId)];
  return useFixed(key, fetch, { enabled: !marks.isPending, keepPrevious: true });
}

export function useDropReport(session: Session): UseQueryResult<DropReport> {
  return useAnalysis('audit', session, () => unwrap(route.audit.$get({ param: { id: session.id } })));
}

export function useTimelineNotes(session: Session): TimelineNotes | undefined {
  const { id } = session;
  const { data } = useAnalysis('timeline-notes', session, async () => ({
    id,
    notes: await unwrap(route['timeline-notes'].$get({ param: { id } })),
  }));
  return data?.id === id ? data.notes : undefined;
}

export function dismiss(id: string, item: { readonly id: string; readonly text: string }): Promise<boolean> {
  return act(
    unwrap(route.marks.$post({ param: { id }, json: { kind: 'dismissed', itemId: item.id, text: item.text } })),
  );
}

export function markAsRule(id: string, text: string): Promise<boolean> {
  return act(unwrap(route.marks.$post({ param: { id }, json: { kind: 'rule', text } })));
}

export function undoMark(id: string, item: string): Promise<boolean> {
  return act(unwrap(route.marks[':item'].$delete({ param: { id, item } })));
}
