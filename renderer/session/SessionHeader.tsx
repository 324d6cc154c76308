import { type ReactNode, useState } from 'react';
import { formatCompact, formatCost, formatDuration, plural } from '../../shared/format.ts';
import type { Relation } from '../../shared/sessions.ts';
import { baseName } from '../../shared/text.ts';
import { totalTokens } from '../../shared/usage.ts';
import { api, unwrap } from '../api/client.ts';
import { act } from '../api/queries.ts';
import { sessionHref } from '../app/address.ts';
import { Forget } from '../archive/Forget.tsx';
import { RecoveredBanner } from '../archive/RecoveredBanner.tsx';
import { Relay } from '../baton/Relay.tsx';
import { useCommand } from '../commands/commands.ts';
import { Badge } from '../ui/Badge.tsx';
import { HarnessDot, useHarness } from '../ui/Harness.tsx';
import { SessionActions } from './SessionActions.tsx';
import type { SessionProps } from './tabs.ts';

const RELATIONS = {
  subagent: 'Subagent of',
  fork: 'Fork of',
  continuation: 'Continues',
  version: 'Earlier version of',
} satisfies Record<Relation, string>;

export function SessionHeader({ session }: SessionProps): ReactNode {
  const [parent] = session.ancestors;
  return (
    <header className="session-header">
      <div className="row">
        <Title session={session} />
        <SessionActions session={session} />
      </div>
      <div className="row muted">
        <HarnessDot id={session.harness} />
        <Facts session={session} />
        {session.problems > 0 && (
          <a href={sessionHref(session.id, 'events')}>
            <Badge tone="amber">{plural(session.problems, 'problem')}</Badge>
          </a>
        )}
      </div>
      {session.relation && (
        <p className="muted truncate">
          {RELATIONS[session.relation]}{' '}
          {parent ? (
            <a className="link" href={sessionHref(parent.id)}>
              {parent.title}
            </a>
          ) : (
            'a session that was not found'
          )}
        </p>
      )}
      {session.continuedIn.map(({ id, title }) => (
        <p key={id} className="muted truncate">
          Compacted and continued in{' '}
          <a className="link" href={sessionHref(id)}>
            {title}
          </a>
        </p>
      ))}
      <Relay session={session} />
      {session.sourceGone && <RecoveredBanner session={session} />}
      <Forget session={session} />
    </header>
  );
}

function Title({ session }: SessionProps): ReactNode {
  const [editing, setEditing] = useState(false);
  useCommand('rename', () => setEditing(true));
  if (!editing) {
    return (
      <h1 className="session-title page-title truncate" title={session.title} onDoubleClick={() => setEditing(true)}>
        {session.title}
      </h1>
    );
  }
  const save = (title: string): void => {
    setEditing(false);
    if (title !== session.title)
      void act(unwrap(api.sessions[':id'].$patch({ param: { id: session.id }, json: { title } })));
  };
  return (
    <input
      ref={selectText}
      className="session-title field"
      aria-label="Session title"
      placeholder="Leave empty for the original title"
      maxLength={300}
      defaultValue={session.title}
      onBlur={(event) => save(event.target.value)}
      onKeyDown={({ key, currentTarget, nativeEvent }) => {
        if (nativeEvent.isComposing) return;
        if (key === 'Escape') currentTarget.value = session.title;
        if (key === 'Enter' || key === 'Escape') currentTarget.blur();
      }}
    />
  );
}

function selectText(input: HTMLInputElement | null): void {
  input?.select();
}

function Facts({ session }: SessionProps): ReactNode {
  const { usage, cost } = session.withSubagents;
  const [model, ...otherModels] = session.models;
  const lasted = Date.parse(session.updatedAt ?? '') - Date.parse(session.startedAt ?? '');
  const scope = session.subagents > 0 ? ', subagents included' : '';
  const facts: Record<string, [text: string | false | null | undefined, hint?: string | null]> = {
    harness: [useHarness(session.harness).name, session.path],
    project: [session.project && baseName(session.project), session.cwd],
    branch: [session.branch, 'Git branch'],
    model: [model && (otherModels.length > 0 ? `${model} +${otherModels.length}` : model), session.models.join(', ')],
    length: [lasted >= 1000 && formatDuration(lasted), `Started ${new Date(session.startedAt ?? 0).toLocaleString()}`],
    tokens: [
      usage ? `${formatCompact(totalTokens(usage))} tokens` : 'no tokens recorded',
      usage && `Input, output and cache${scope}`,
    ],
    cost: [usage && formatCost(cost) + (cost.usd === null ? '' : ' est.'), `An estimate at API prices${scope}`],
  };
  return (
    <p className="session-facts">
      {Object.entries(facts).map(
        ([name, [text, hint]]) =>
          text && (
            <span key={name} title={hint ?? undefined}>
              {text}
            </span>
          ),
      )}
    </p>
  );
}
