import type { ReactNode } from 'react';
import { formatCount } from '../../shared/format.ts';
import type { Session } from '../../shared/sessions.ts';
import type { TimelineEvent } from '../../shared/timeline.ts';
import { sessionHref } from '../app/address.ts';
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
