import { useEffect, useMemo, useRef, useState } from 'react';
import { literalMatcher, type Matcher } from '../../shared/search/marks.ts';
import type { FoundInSession } from '../../shared/search/results.ts';
import type { Session } from '../../shared/sessions.ts';
import { api, unwrap } from '../api/client.ts';
import { useFixed } from '../api/queries.ts';
import { eventHref, navigate } from '../app/address.ts';
import { useSettled } from '../ui/use-settled.ts';
import type { Target } from './highlights.ts';

export interface Finding {
  readonly match: Matcher | undefined;
  readonly target: Target | undefined;
  /** Undefined until the text has been looked for. */
  readonly tally: { readonly position: number; readonly total: number; readonly isCut: boolean } | undefined;
  readonly error: Error | null;
  step(by: 1 | -1): void;
}

let visits = 0;

function targetsOf(found: FoundInSession | undefined): Target[] {
  return (found?.places ?? []).flatMap(({ count, ...place }) =>
    Array.from({ length: count }, (_, at) => ({ ...place, fromEnd: count - 1 - at })),
  );
}

/** Finds a text in a session, and takes the timeline from match to match, beginning where the reader is. */
export function useFind(session: Session, typed: string, readerSeq: () => number): Finding {
  const text = useSettled(typed);
  const isAsked = text.trim() !== '' && typed !== '';
  const query = useFixed(
    ['find', session.id, session.revision, text],
    async () => ({
      text,
      ...(await unwrap(api.sessions[':id'].find.$get({ param: { id: session.id }, query: { text } }))),
    }),
    { enabled: isAsked, keepPrevious: true },
  );
  const found = isAsked && query.data?.text === text ? query.data : undefined;
  const targets = useMemo(() => targetsOf(found), [found]);
  const match = useMemo(() => (isAsked ? literalMatcher(text) : undefined), [isAsked, text]);
  const [place, setPlace] = useState<{ position: number; target: Target }>();

  function goTo(position: number): void {
    const target = targets[position];
    setPlace(target && { position, target: { ...target } });
    if (!target) return;
    const params = { field: target.field, part: target.part?.toString(), visit: String(++visits) };
    navigate(eventHref(session.id, target.seq, params), { replace: true });
  }

  // A new text moves the reader. New events in a live session do not.
  const shownFor = useRef<string>(undefined);
  useEffect(() => {
    if (found?.text === shownFor.current) return;
    shownFor.current = found?.text;
    if (!found) return;
    const from = readerSeq();
    const ahead = targets.findIndex(({ seq }) => seq >= from);
    goTo(Math.max(0, ahead));
  });

  const position = Math.min(place?.position ?? 0, targets.length - 1);
  return {
    match,
    target: found && place?.target,
    tally: found && { position, total: targets.length, isCut: found.isCut },
    error: query.error,
    step: (by) => goTo((position + by + targets.length) % targets.length),
  };
}
