import type { ReactNode } from 'react';
import { formatCount, plural } from '../../shared/format.ts';
import type { Overview } from '../../shared/overview.ts';
import type { Progress, WindowStatus } from '../../shared/status.ts';
import { useStatus } from '../api/status.ts';
import { ArchiveSize } from '../archive/ArchiveSize.tsx';
import { Badge } from '../ui/Badge.tsx';
import { href } from './address.ts';
import { showDemo } from './app-commands.ts';
import { MaskingSign } from './Masking.tsx';
import { PAGES } from './pages.ts';

const OUT_OF_REACH = {
  offline: 'Carryover is not answering',
  restarted: 'Carryover was started again: open its new address',
};

export function StatusBar({ overview }: { readonly overview: Overview }): ReactNode {
  const status = useStatus();
  const harnesses = overview.harnesses.filter(({ sessions }) => sessions > 0).length;
  return (
    <footer className="status-bar">
      <span className="figures">
        {plural(overview.sessions, 'session')}
        {harnesses > 0 && ` from ${plural(harnesses, 'harness', 'harnesses')}`}
      </span>
      {typeof status === 'string' ? (
        <Badge tone="red">{OUT_OF_REACH[status]}</Badge>
      ) : (
        status && <Activity status={status} />
      )}
      {overview.problems > 0 && (
        <a href={href(['sources'])}>
          <Badge tone="amber">{plural(overview.problems, 'problem')}</Badge>
        </a>
      )}
      <span className="push-right" />
      <MaskingSign isOn={overview.maskSecrets} />
      {typeof status === 'object' && status.isDemo && (
        <button type="button" className="link" onClick={() => void showDemo(false)}>
          Leave the demo
        </button>
      )}
      <ArchiveSize />
      {PAGES.filter(({ linkedFrom }) => linkedFrom === 'status bar').map(({ path, title }) => (
        <a key={path} href={href([path])}>
          {title}
        </a>
      ))}
    </footer>
  );
}

function Activity({ status }: { readonly status: WindowStatus }): ReactNode {
  if (status.failure) {
    return (
      <span className="status-failure truncate" role="alert" title={status.failure}>
        Not up to date: {status.failure}
      </span>
    );
  }
  // A live session is read many times a minute, which is not worth a flicker.
  const isLongRead = status.phase === 'reading' && status.sources.total > 1;
  const work: [string, Progress][] = isLongRead ? [['Reading', status.sources]] : Object.entries(status.stages);
  if (work.length === 0 && status.phase === 'looking') return <span>looking for sessions…</span>;
  if (work.length === 0) return <span>{status.isCatchingUp ? 'indexing…' : 'up to date'}</span>;
  return work.map(([name, { done, total }]) => (
    <span key={name} className="row figures">
      <progress value={done} max={total} aria-label={name} />
      {name}: {formatCount(done)} of {formatCount(total)}
    </span>
  ));
}
