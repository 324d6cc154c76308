import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeContext, HANDOFF_STATES } from '../../shared/checkpoint-wording.ts';
import { STATUS_LABELS, WORK_STATUSES, type Work, type WorkStatus } from '../../shared/checkpoints.ts';
import { formatCompact } from '../../shared/format.ts';
import { api, unwrap } from '../api/client.ts';
import { act } from '../api/queries.ts';
import { sessionHref } from '../app/address.ts';
import { isLive, shortTime } from '../sessions/dates.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { useNow } from '../ui/clock.ts';
import { HarnessDot, useHarness } from '../ui/Harness.tsx';
import { Menu, MenuItem } from '../ui/Menu.tsx';
import { CheckpointView } from './CheckpointView.tsx';

export function WorkRow({ work }: { readonly work: Work }): ReactNode {
  const { session, context, handoff } = work;
  const now = useNow();
  const updatedAt = session.updatedAt ? Date.parse(session.updatedAt) : null;
  const live = isLive(updatedAt, now);
  const told = handoff && HANDOFF_STATES[handoff.state];
  const facts = [useHarness(session.harness).name, session.branch, !live && shortTime(updatedAt, now)];
  return (
    <article className="work" aria-label={session.title}>
      <div className="row">
        <HarnessDot id={session.harness} />
        <a className="work-title truncate" href={sessionHref(session.id)}>
          {session.title}
        </a>
        {live && <Badge tone="green">Live</Badge>}
        {told && (
          <Badge tone={handoff.state === 'waiting' ? 'accent' : undefined} title={told.help}>
            {told.label}
          </Badge>
        )}
        <Actions work={work} />
      </div>
      <div className="row work-facts muted">
        <span className="truncate">{facts.filter(Boolean).join(' · ')}</span>
        {context && <ContextGauge context={context} />}
      </div>
      <CheckpointView work={work} />
    </article>
  );
}

function Actions({ work: { session, status, handoff } }: { readonly work: Work }): ReactNode {
  const param = { id: session.id };
  const mark = (chosen: WorkStatus): void =>
    void act(unwrap(api.sessions[':id'].status.$put({ param, json: { status: chosen } })));
  const usual = status === 'open' ? 'done' : 'open';
  return (
    <div className="row push-right work-actions">
      {status === 'open' && session.cwd && handoff?.state !== 'waiting' && (
        <Button
          small
          title="Save this checkpoint for the next session that starts in its worktree"
          onClick={() => void act(unwrap(api.sessions[':id'].handoff.$post({ param })))}
        >
          Hand off
        </Button>
      )}
      <Button small onClick={() => mark(usual)}>
        {usual === 'done' ? 'Done' : 'Reopen'}
      </Button>
      <Menu
        trigger={
          <Button small look="quiet" aria-label="Set the status">
            <Ellipsis />
          </Button>
        }
      >
        {WORK_STATUSES.filter((other) => other !== status).map((other) => (
          <MenuItem key={other} onSelect={() => mark(other)}>
            Mark as {STATUS_LABELS[other].toLowerCase()}
          </MenuItem>
        ))}
      </Menu>
    </div>
  );
}

function ContextGauge({ context }: { readonly context: NonNullable<Work['context']> }): ReactNode {
  const { tokens, window, handoffAt } = context;
  const isPast = handoffAt !== null && tokens >= handoffAt;
  const hint = [
    "By the latest request's token counts.",
    window === null && 'The store does not say how large the window is.',
    handoffAt !== null && `The handoff point is ${formatCompact(handoffAt)}.`,
  ];
  return (
    <span className="row push-right work-context figures" title={hint.filter(Boolean).join(' ')}>
      {isPast && <Badge tone="amber">Past the handoff point</Badge>}
      {window !== null && (
        <span className="work-gauge" data-past={isPast || undefined} aria-hidden>
          <span style={{ width: `${Math.min(100, (100 * tokens) / window)}%` }} />
        </span>
      )}
      {describeContext(context)}
    </span>
  );
}
