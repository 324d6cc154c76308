import './start.css';
import type { ReactNode } from 'react';
import type { Overview } from '../../shared/overview.ts';
import { useStatus } from '../api/status.ts';
import { showDemo } from '../app/app-commands.ts';
import { runCommand } from '../commands/commands.ts';
import { AddedPaths } from '../sources/AddedPaths.tsx';
import { useSources } from '../sources/use-sources.ts';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { HarnessDot } from '../ui/Harness.tsx';
import { Loaded, Loading } from '../ui/Placeholder.tsx';
import { placesToName } from './places.ts';

/** The first screen, for as long as there is no session. */
export function Start({ overview: { home, platform } }: { readonly overview: Overview }): ReactNode {
  const status = useStatus();
  const sources = useSources();
  if (typeof status !== 'object' || status.phase !== 'idle') return <Loading>Looking for sessions…</Loading>;
  return (
    <div className="scroller">
      <div className="start stack">
        <h1 className="page-title">No sessions yet</h1>
        <p className="muted">
          Carryover reads the conversations that coding agents leave on this computer, and found none. A new one will
          appear here as soon as it starts.
        </p>
        <div className="row">
          <Button look="primary" onClick={() => void showDemo(true)}>
            Open the demo
          </Button>
          <Button onClick={() => runCommand('addFolder')}>Add a folder…</Button>
          <Button onClick={() => runCommand('openFile')}>Open a file…</Button>
        </div>
        <Loaded query={sources}>
          {(report) => (
            <>
              <AddedPaths report={report} />
              <Card title="Where it looked" aside={<code className="muted truncate">~ is {home}</code>}>
                <dl className="start-places">
                  {report.harnesses.map(({ id, name, enabled, roots }) => (
                    <div key={id}>
                      <dt className="row">
                        <HarnessDot id={id} />
                        {name}
                      </dt>
                      <dd className="muted">
                        {enabled
                          ? placesToName(roots, home, platform).map((place) => <code key={place}>{place}</code>)
                          : 'switched off'}
                      </dd>
                    </div>
                  ))}
                </dl>
              </Card>
            </>
          )}
        </Loaded>
      </div>
    </div>
  );
}
