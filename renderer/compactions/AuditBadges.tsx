import type { ReactNode } from 'react';
import { formatCount, plural } from '../../shared/format.ts';
import type { Session } from '../../shared/sessions.ts';
import type { TimelineEvent } from '../../shared/timeline.ts';
import { eventHref, sessionHref, useAddress } from '../app/address.ts';
import { Badge } from '../ui/Badge.tsx';
import { useTimelineNotes } from './queries.ts';
import { VERDICT_TONES, VERDICTS } from './tones.ts';

interface Props {
  readonly session: Session;
  readonly event: TimelineEvent;
}

export function AuditBadges({ session, event }: Props): ReactNode {
  return (event.kind === 'tool' || event.kind === 'compaction') && <Notes session={session} event={event} />;
}

function Notes({ session, event: { seq } }: Props): ReactNode {
  const notes = useTimelineNotes(session);
  const [counts, breach, failed] = [notes?.verdicts[seq], notes?.breaches[seq], notes?.reverted[seq]];
  return (
    <>
      {counts &&
        VERDICTS.filter((verdict) => counts[verdict] > 0).map((verdict) => (
          <Badge key={verdict} tone={VERDICT_TONES[verdict]}>
            {formatCount(counts[verdict])} {verdict}
          </Badge>
        ))}
      {breach && (
        <a
          className="badge"
          data-tone="red"
          title={breach.rule.text}
          href={sessionHref(session.id, 'compactions', { event: String(breach.compaction) })}
        >
          {breach.rule.inferred ? 'may break' : 'breaks'}{' '}
          {breach.rule.verdict === 'altered' ? 'an altered' : 'a dropped'} rule
        </a>
      )}
      {failed !== undefined && (
        <Badge tone="amber" title={`Undone or replaced after this failed: ${failed}`}>
          later reverted
        </Badge>
      )}
    </>
  );
}

/** A call that breaks a rule can lie far down, or in a fold. Each click goes to the next. */
export function BreachesLink({ session }: Pick<Props, 'session'>): ReactNode {
  const breaches = Object.entries(useTimelineNotes(session)?.breaches ?? {});
  const linked = Number(useAddress().params.event);
  const calls = breaches.filter(([, { rule }]) => !rule.inferred).map(([seq]) => Number(seq));
  const next = calls.find((seq) => seq > linked) ?? calls[0];
  if (next === undefined) return null;
  return (
    <a
      className="badge"
      data-tone="red"
      href={eventHref(session.id, next)}
      title="Go to a call that breaks a lost rule"
    >
      {plural(calls.length, 'breach', 'breaches')}
    </a>
  );
}
