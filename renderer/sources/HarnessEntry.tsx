import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatCount, plural } from '../../shared/format.ts';
import type { HarnessHealth } from '../../shared/sources.ts';
import { api, unwrap } from '../api/client.ts';
import { useOverview } from '../api/overview.ts';
import { act } from '../api/queries.ts';
import { HarnessStore } from '../store/HarnessStore.tsx';
import { Badge } from '../ui/Badge.tsx';
import { HarnessDot } from '../ui/Harness.tsx';

const PROBLEMS_SHOWN = 100;

interface Props {
  readonly harness: HarnessHealth;
}

export function HarnessEntry({ harness }: Props): ReactNode {
  const { id, name, enabled, sessions, problems, unknownTypes } = harness;
  // The report counts subagents too, which would disagree with the sidebar.
  const listed = useOverview().data?.harnesses.find((known) => known.id === id)?.sessions ?? sessions;
  const [open, setOpen] = useState(problems.length > 0);
  const Chevron = open ? ChevronDown : ChevronRight;
  const setEnabled = (on: boolean): void =>
    void act(unwrap(api.sources.harnesses[':id'].$put({ param: { id }, json: { enabled: on } })));
  return (
    <section className="source-harness" aria-label={name}>
      <div className="source-line">
        <button type="button" className="row source-toggle" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Chevron className="muted" />
          <HarnessDot id={id} />
          <strong>{name}</strong>
          <span className="muted">
            {!enabled ? 'switched off' : sessions > 0 ? plural(listed, 'session') : 'none found'}
          </span>
          {problems.length > 0 && <Badge tone="amber">{plural(problems.length, 'problem')}</Badge>}
          {unknownTypes.length > 0 && <Badge>{plural(unknownTypes.length, 'unknown record type')}</Badge>}
        </button>
        <label className="row muted">
          <input
            type="checkbox"
            aria-label={`Read ${name}`}
            checked={enabled}
            onChange={(event) => setEnabled(event.target.checked)}
          />
          Read
        </label>
      </div>
      {open && enabled && <Details harness={harness} />}
    </section>
  );
}

function Details({ harness }: Props): ReactNode {
  const { roots, versions, unknownTypes, problems } = harness;
  return (
    <dl className="source-details">
      <dt>Looked in</dt>
      <dd>
        {roots.map(({ path, exists }) => (
          <p key={path} className={exists ? undefined : 'muted'}>
            <code>{path}</code> {!exists && '(not there)'}
          </p>
        ))}
      </dd>
      {harness.sessions > 0 && (
        <>
          <dt>In the store</dt>
          <dd>
            <HarnessStore harness={harness} />
          </dd>
        </>
      )}
      <dt>Versions seen</dt>
      <dd>{versions.join(', ') || <span className="muted">none stated</span>}</dd>
      <dt>Unknown records</dt>
      <dd>
        {unknownTypes.map(({ type, count }) => `${type} ×${formatCount(count)}`).join(', ') || (
          <span className="muted">none</span>
        )}
      </dd>
      <dt>Problems</dt>
      <dd>
        {problems.length === 0 && <span className="muted">none</span>}
        {problems.slice(0, PROBLEMS_SHOWN).map(({ path, line, message }) => (
          <p key={`${path} ${line} ${message}`} className="source-problem">
            {message}
            <code className="muted">{line === undefined ? path : `${path}:${line}`}</code>
          </p>
        ))}
        {problems.length > PROBLEMS_SHOWN && (
          <p className="muted">
            <code>carryover doctor</code> lists the other {formatCount(problems.length - PROBLEMS_SHOWN)}.
          </p>
        )}
      </dd>
    </dl>
  );
}
