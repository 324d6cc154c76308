import type { ReactNode } from 'react';
import { plural } from '../../shared/format.ts';
import { type MarkedText, runsOf, type SearchHit, type SessionHits } from '../../shared/search/results.ts';
import { baseName } from '../../shared/text.ts';
import { eventHref, sessionHref } from '../app/address.ts';
import { RecoveredBadge } from '../archive/RecoveredBadge.tsx';
import { shortTime } from '../sessions/dates.ts';
import { EVENT_TYPES } from '../timeline/event-types.ts';
import { useNow } from '../ui/clock.ts';
import { HarnessDot, useHarness } from '../ui/Harness.tsx';
import { inOrder } from '../ui/in-order.ts';

export function stopHref(id: string, hit: SearchHit | undefined): string {
  return hit ? eventHref(id, hit.seq, { field: hit.field, part: hit.part?.toString() }) : sessionHref(id);
}

function marked(text: MarkedText): ReactNode {
  const draw = (run: { text: string; isMarked: boolean }): ReactNode =>
    run.isMarked ? <mark>{run.text}</mark> : run.text;
  return inOrder(runsOf(text).map(draw));
}

interface Props {
  readonly found: SessionHits;
  /** Given when the open event, or the open session as a whole, is one of this group's. */
  readonly current: { readonly hit: SearchHit | undefined } | undefined;
}

export function ResultGroup({ found: { session, titleMarks, isSpread, matches, hits }, current }: Props): ReactNode {
  const now = useNow();
  const harness = useHarness(session.harness);
  const origin = [harness.name, session.project && baseName(session.project), session.relation];
  return (
    <li className="search-group">
      <a
        className="search-session"
        href={stopHref(session.id, hits[0])}
        title={session.title}
        aria-current={(current && !current.hit) || undefined}
      >
        <span className="row">
          <span className="search-title truncate">{marked({ text: session.title, marks: titleMarks })}</span>
          <span className="muted figures push-right">
            {shortTime(session.updatedAt === null ? null : Date.parse(session.updatedAt), now)}
          </span>
        </span>
        <span className="row muted">
          <HarnessDot id={session.harness} />
          <span className="truncate">{origin.filter(Boolean).join(' · ')}</span>
          <RecoveredBadge session={session} />
          {!isSpread && matches > hits.length && <span className="figures push-right">{plural(matches, 'event')}</span>}
        </span>
        {isSpread && <span className="muted">The words are in separate places</span>}
      </a>
      {hits.map((hit) => (
        <a
          key={hit.seq}
          className="search-hit"
          href={stopHref(session.id, hit)}
          aria-current={hit === current?.hit || undefined}
        >
          <span className="search-snippet">
            <span className="search-kind">{EVENT_TYPES[hit.type].label}</span>{' '}
            {hit.failed && <span className="search-failed">failed </span>}
            <span className={hit.isConversation ? undefined : 'search-code'}>{marked(hit.snippet)}</span>
          </span>
        </a>
      ))}
    </li>
  );
}
