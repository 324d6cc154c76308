import { ChevronDown, ChevronRight, SquareCheck, Star } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { formatCost, plural } from '../../shared/format.ts';
import type { ListedSession } from '../../shared/session-list.ts';
import { baseName } from '../../shared/text.ts';
import { sessionHref } from '../app/address.ts';
import { RecoveredBadge } from '../archive/RecoveredBadge.tsx';
import { RateLimitBadge } from '../baton/RateLimit.tsx';
import { LostRulesBadge } from '../compactions/LostRulesBadge.tsx';
import { Badge } from '../ui/Badge.tsx';
import { HarnessDot, useHarness } from '../ui/Harness.tsx';
import { isLive, shortTime } from './dates.ts';
import { picks } from './picks.ts';

const INDENT = { first: 16, each: 14, levels: 4 };

interface Props {
  readonly session: ListedSession;
  readonly time: number | null;
  readonly now: number;
  readonly tab: string | undefined;
  readonly selected: boolean;
  readonly expanded: boolean;
  readonly onClick: (event: MouseEvent) => void;
  readonly onToggle: () => void;
}

function childrenLabel({ subagents, forks, continuations, versions }: ListedSession): string | undefined {
  const [only, other] = [
    subagents > 0 && plural(subagents, 'subagent'),
    forks > continuations && plural(forks - continuations, 'fork'),
    continuations > 0 && (continuations === 1 ? 'continued' : plural(continuations, 'continuation')),
    versions > 0 && plural(versions, 'earlier version'),
  ].filter((label) => label !== false);
  return other ? `${subagents + forks + versions} related` : only;
}

export function SessionRow({ session, time, now, tab, selected, expanded, onClick, onToggle }: Props): ReactNode {
  const isPicked = picks.use().includes(session.id);
  const harness = useHarness(session.harness);
  const { depth, withSubagents } = session;
  const origin =
    depth > 0 ? [session.relation, session.models[0]] : [harness.name, session.project && baseName(session.project)];
  const children = depth === 0 ? childrenLabel(session) : undefined;
  const showsLive = !session.rateLimit && isLive(session.activeAt, now);
  // From the second badge on, those that have a short form take it, to leave room for the origin.
  const isCrowded =
    [session.lostRules, session.rateLimit, showsLive, session.sourceGone, children].filter(Boolean).length > 1;
  const paddingLeft = INDENT.first + Math.min(depth, INDENT.levels) * INDENT.each;
  return (
    <div className="session-row" data-selected={selected || undefined} style={{ paddingLeft }}>
      <div className="row">
        {isPicked && <SquareCheck className="session-picked" role="img" aria-label="Selected" aria-hidden={false} />}
        <a
          className="session-row-title truncate"
          href={sessionHref(session.id, tab)}
          aria-current={selected || undefined}
          title={session.title}
          onClick={onClick}
        >
          {session.title}
        </a>
        {session.starred && <Star className="session-star" role="img" aria-label="Starred" aria-hidden={false} />}
        <span className="muted figures push-right">{shortTime(time, now)}</span>
      </div>
      <div className="row muted" data-crowded={isCrowded || undefined}>
        <HarnessDot id={session.harness} />
        <span className="session-row-origin truncate">{origin.filter(Boolean).join(' · ')}</span>
        <LostRulesBadge session={session} />
        <RateLimitBadge session={session} now={now} />
        {showsLive && <Badge tone="green">live</Badge>}
        <RecoveredBadge session={session} isCrowded={isCrowded} />
        {children && (
          <button
            type="button"
            className="badge session-row-children"
            aria-label={children}
            title={children}
            aria-expanded={expanded}
            onClick={onToggle}
          >
            {isCrowded ? session.subagents + session.forks + session.versions : children}
            {expanded ? <ChevronDown /> : <ChevronRight />}
          </button>
        )}
        <span className="figures">{formatCost(withSubagents.cost)}</span>
      </div>
    </div>
  );
}
