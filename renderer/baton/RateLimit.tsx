import './relay.css';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { localClock, localDay } from '../../shared/format.ts';
import type { Session } from '../../shared/sessions.ts';
import { Button } from '../ui/Button.tsx';
import { formatDate } from '../ui/format-date.ts';
import { Menu } from '../ui/Menu.tsx';
import { ContinueIn } from './ContinueIn.tsx';

interface Props {
  readonly session: Session;
  readonly now: number;
}

const DAY_MS = 86_400_000;

interface Reset {
  readonly isOver: boolean;
  /** A time of day where that is enough, and else a date. */
  readonly short: string;
  readonly full: string;
}

function resetOf({ session, now }: Props): Reset | undefined {
  const time = Date.parse(session.rateLimit?.resetsAt ?? '');
  if (Number.isNaN(time)) return undefined;
  const day = formatDate(time, { month: 'short', day: 'numeric' });
  const full = `${localDay(time) === localDay(now) ? '' : `on ${day} `}at ${localClock(time)}`;
  return { isOver: time <= now, short: time - now < DAY_MS ? localClock(time) : day, full };
}

function sentenceOf(props: Props): string {
  const reset = resetOf(props);
  return `Stopped on a rate limit${reset ? `, which ${reset.isOver ? 'ended' : 'ends'} ${reset.full}` : ''}.`;
}

/** For the list. */
export function RateLimitBadge(props: Props): ReactNode {
  if (!props.session.rateLimit) return null;
  const reset = resetOf(props);
  const badge = (
    <button
      type="button"
      className="badge relay-limit"
      data-tone={reset?.isOver ? undefined : 'amber'}
      title={`${sentenceOf(props)} Continue in…`}
    >
      <span className="truncate">{reset && !reset.isOver ? `limit until ${reset.short}` : 'rate limit'}</span>
      <ChevronDown />
    </button>
  );
  return (
    <Menu trigger={badge} align="start">
      <ContinueIn sessionId={props.session.id} />
    </Menu>
  );
}

/** For the open session. */
export function RateLimitBanner(props: Props): ReactNode {
  if (!props.session.rateLimit) return null;
  return (
    <div className="banner relay-banner" data-tone={resetOf(props)?.isOver ? undefined : 'amber'}>
      {sentenceOf(props)}
      <Menu
        trigger={
          <Button small className="push-right">
            Continue in… <ChevronDown />
          </Button>
        }
      >
        <ContinueIn sessionId={props.session.id} />
      </Menu>
    </div>
  );
}
