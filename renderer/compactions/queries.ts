import type { UseQueryResult } from '@tanstack/react-query';
import type { DropReport } from '../../shared/audit.ts';
import type { Mark, TimelineNotes } from '../../shared/audit-views.ts';
import type { Session } from '../../shared/sessions.ts';
import { api, unwrap } from '../api/client.ts';
import { type Abortable, act, useLive, useStudy } from '../api/queries.ts';
import { pause } from '../ui/pause.ts';

const route = api.sessions[':id'];
/** A session that is only passed on the way down the list is not analysed. */
const NOTES_DELAY_MS = 250;
/** The sessions whose report has been shown. Only then does the timeline of a very long one get its verdicts. */
const reported = new Set<string>();

export function useMarks(id: string): UseQueryResult<Mark[]> {
  return useLive(['marks', id], () => unwrap(route.marks.$get({ param: { id } })));
}

/** Not a live query: those hold up the status, and a first analysis can take long. */
function useAnalysis<Data>(
  question: readonly unknown[],
  session: Session,
  fetch: (abortable: Abortable) => Promise<Data>,
): UseQueryResult<Data> {
  const marks = useMarks(session.id);
  const subject = [...question, session.id, marks.data?.map(({ kind, itemId }) => kind + itemId)];
  return useStudy(subject, session.revision, fetch, !marks.isPending);
}

/** Tells the engine when a request is given up, which in the desktop app it would not learn. */
async function withTicket<Data>(
  { init: { signal } }: Abortable,
  fetch: (ticket: string) => Promise<Data>,
): Promise<Data> {
  const ticket = Math.random().toString(36).slice(2);
  // If this fails, the analysis only runs to its end.
  const giveUp = (): void => void api.waits[':ticket'].$delete({ param: { ticket } }).catch(() => {});
  signal.addEventListener('abort', giveUp);
  try {
    return await fetch(ticket);
  } finally {
    signal.removeEventListener('abort', giveUp);
  }
}

export function useDropReport(session: Session): UseQueryResult<DropReport> {
  const { id } = session;
  return useAnalysis(['audit'], session, async (abortable) => {
    const report = await withTicket(abortable, (ticket) =>
      unwrap(route.audit.$get({ param: { id }, query: { ticket } }, abortable)),
    );
    reported.add(id);
    return report;
  });
}

export function useTimelineNotes(session: Session): TimelineNotes | undefined {
  const { id } = session;
  const query = reported.has(id) ? { asked: 'true' } : {};
  const { data } = useAnalysis(['timeline-notes', query], session, async (abortable) => {
    await pause(NOTES_DELAY_MS);
    const notes = await withTicket(abortable, (ticket) =>
      unwrap(route['timeline-notes'].$get({ param: { id }, query: { ...query, ticket } }, abortable)),
    );
    return { id, notes };
  });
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
