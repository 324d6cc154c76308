import './sidebar.css';
import { type ReactNode, useState } from 'react';
import { formatCount } from '../../shared/format.ts';
import type { Overview } from '../../shared/overview.ts';
import { useStatus } from '../api/status.ts';
import { href, listParams, useAddress } from '../app/address.ts';
import { PAGES } from '../app/pages.ts';
import { Badge } from '../ui/Badge.tsx';
import { HarnessDot } from '../ui/Harness.tsx';

const PROJECTS_SHOWN = 10;

export function Sidebar({ overview }: { readonly overview: Overview }): ReactNode {
  const { path, params: all } = useAddress();
  const status = useStatus();
  const [allProjects, setAllProjects] = useState(false);
  const page = PAGES.find((candidate) => candidate.path === path[0]);
  const params = page ? {} : listParams(all);
  const harnesses = overview.harnesses.filter(({ sessions }) => sessions > 0).sort((a, b) => b.sessions - a.sessions);
  const projects = allProjects ? overview.projects : overview.projects.slice(0, PROJECTS_SHOWN);
  /** Choosing a filter again clears it. */
  const toggling = (name: string, value: string): Pick<EntryProps, 'to' | 'current'> => {
    const current = params[name] === value;
    return { current, to: href([], { ...params, [name]: current ? undefined : value }) };
  };
  return (
    <nav className="sidebar" aria-label="Views and filters">
      <div className="sidebar-name row">
        Carryover
        {typeof status === 'object' && status.isDemo && <Badge tone="accent">demo</Badge>}
      </div>
      <Entry
        to={href([])}
        current={!page && !params.starred && !params.recovered}
        count={overview.sessions}
        label="Sessions"
      />
      <Entry
        to={href([], { starred: 'true' })}
        current={Boolean(params.starred)}
        count={overview.starred}
        label="Starred"
      />
      <Entry
        to={href([], { recovered: 'true' })}
        current={Boolean(params.recovered)}
        count={overview.recovered}
        label="Recovered"
      />
      {PAGES.filter(({ linkedFrom }) => linkedFrom === 'sidebar').map((entry) => (
        <Entry key={entry.path} to={href([entry.path])} current={entry === page} label={entry.title} />
      ))}
      {harnesses.length > 0 && <h2>Harnesses</h2>}
      {harnesses.map(({ id, name, sessions }) => (
        <Entry key={id} {...toggling('harness', id)} count={sessions} label={name} icon={<HarnessDot id={id} />} />
      ))}
      {projects.length > 0 && <h2>Projects</h2>}
      {projects.map((project) => (
        <Entry
          key={project.path}
          {...toggling('project', project.path)}
          count={project.sessions}
          label={project.name}
          hint={project.path}
        />
      ))}
      {overview.projects.length > PROJECTS_SHOWN && (
        <button type="button" className="sidebar-entry muted" onClick={() => setAllProjects(!allProjects)}>
          {allProjects ? 'Show fewer' : `${formatCount(overview.projects.length - PROJECTS_SHOWN)} more`}
        </button>
      )}
    </nav>
  );
}

interface EntryProps {
  readonly to: string;
  readonly current: boolean;
  readonly label: string;
  readonly count?: number;
  readonly icon?: ReactNode;
  readonly hint?: string;
}

function Entry({ to, current, label, count, icon, hint }: EntryProps): ReactNode {
  return (
    <a className="sidebar-entry" href={to} aria-current={current || undefined} title={hint}>
      {icon}
      <span className="truncate">{label}</span>
      {count ? <span className="muted figures push-right">{formatCount(count)}</span> : null}
    </a>
  );
}
